"""How time grows with ten times the rows, and with ten times the outputs."""

from functools import partial
from statistics import median

from benchmarks.compiler import spec_of, three_verbs
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import spot_check
from benchmarks.speed.data import BASE_COLUMNS, generate, skewed
from benchmarks.speed.section import Section
from benchmarks.speed.versus_peers import OUT_OF_FOLD, SKEWED

WIDE_ROWS = 100_000


def rows(section: Section) -> None:
    models = section.compile(three_verbs(OUT_OF_FOLD, "ours")).sql
    seconds = []
    for count, limit in ((section.rows(SKEWED.rows), None), (10 * section.rows(SKEWED.rows), "2GB")):
        data = generate(SKEWED.name, count, BASE_COLUMNS)
        job = partial(on_duckdb.build, models, data, memory_limit=limit)
        name = f"out-of-fold, {count:,} rows, memory limit {limit or 'none'}"
        seconds.append(section.time_files(name, job, partial(spot_check, OUT_OF_FOLD, data, rows=2)).seconds)
    section.figure(
        "10 times the rows under a 2 GB memory limit, time over the base run", seconds[1] / seconds[0], 13, 10
    )


def width(section: Section) -> None:
    seconds = []
    for outputs in (20, 200):
        columns = {f"column_{i}": skewed(10 ** (1 + i % 5), i) for i in range(outputs // 2)}
        spec = spec_of(*({"method": method, "columns": list(columns)} for method in ("count", "out_of_fold")))
        data = generate(f"outputs_{outputs}", section.rows(WIDE_ROWS), columns)
        models = three_verbs(spec, "ours")
        compiled = section.compile(models)
        job = partial(on_duckdb.build, compiled.sql, data)
        name = f"count and out-of-fold, {outputs} outputs"
        seconds.append(section.time_files(name, job, partial(spot_check, spec, data, rows=2)).seconds)
    section.figure("10 times the outputs (20 to 200), time over the base run", seconds[1] / seconds[0], 11, 10)
    compilations = [compiled, *(section.compile(models) for _ in range(section.repeats - 1))]
    render = median(max(each.render_seconds.values()) for each in compilations)
    section.figure("rendering the Jinja for 200 outputs, seconds for the slowest of the three verbs", render, 2, 0.5)
