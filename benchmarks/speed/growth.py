"""How time grows with ten times the rows, and with ten times the outputs."""

from functools import partial
from statistics import median
from timeit import timeit

from benchmarks.compiler import Spec, compiled, spec_of, three_verbs
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import spot_check
from benchmarks.speed.data import BASE_COLUMNS, generate, skewed
from benchmarks.speed.section import Section
from benchmarks.speed.versus_peers import OUT_OF_FOLD, SKEWED

WIDE_ROWS = 100_000


def rows(section: Section) -> None:
    models = compiled(three_verbs(OUT_OF_FOLD, "ours"))
    seconds = []
    for count, limit in ((section.rows(SKEWED.rows), None), (10 * section.rows(SKEWED.rows), "2GB")):
        data = generate(SKEWED.name, count, BASE_COLUMNS)
        job = partial(on_duckdb.build, models, data, memory_limit=limit)
        name = f"out-of-fold, {count:,} rows, memory limit {limit or 'none'}"
        seconds.append(section.time_files(name, job, partial(spot_check, OUT_OF_FOLD, data, rows=2)).seconds)
    section.figure(
        "10 times the rows under a 2 GB memory limit, time over the base run", seconds[1] / seconds[0], 13, 10
    )


def wide_columns(outputs: int) -> dict[str, str]:
    return {f"column_{i}": skewed(10 ** (1 + i % 5), i) for i in range(outputs // 2)}


def wide_spec(columns: list[str]) -> Spec:
    return spec_of(*({"method": method, "columns": columns} for method in ("count", "out_of_fold")))


def width(section: Section) -> None:
    seconds = []
    for outputs in (20, 200):
        columns = wide_columns(outputs)
        spec = wide_spec(list(columns))
        data = generate(f"outputs_{outputs}", section.rows(WIDE_ROWS), columns)
        models = three_verbs(spec, "ours")
        name = f"count and out-of-fold, {outputs} outputs"
        check = partial(spot_check, spec, data, rows=2)
        seconds.append(section.time_models(name, compiled(models), data, check).seconds)
    section.figure("10 times the outputs (20 to 200), time over the base run", seconds[1] / seconds[0], 11, 10)
    renderings = [partial(compiled, {name: text}) for name, text in models.items()]
    render = median(max(timeit(each, number=1) for each in renderings) for _ in range(section.repeats))
    section.figure("rendering the Jinja for 200 outputs, seconds for the slowest of the three verbs", render, 2, 0.5)
