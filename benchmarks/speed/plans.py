"""The two ways in which values reach rows, against each other, on short and long tables of several widths."""

from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.compiler import compiled, three_verbs
from benchmarks.markdown import print_table
from benchmarks.process import Run, run_within
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import compare_files, spot_check
from benchmarks.speed.data import generate
from benchmarks.speed.growth import wide_columns, wide_spec
from benchmarks.speed.section import Section

PLANS = {"joined": {"dbt_encoders_stack_above": 500}, "stacked": {"dbt_encoders_stack_above": 0}}
WIDTHS = (30, 72, 200)
LENGTHS = (2_000, 200_000)
VERBS = {"fit_transform": "train", "transform": "test"}


def plans(section: Section) -> None:
    """`transform` encodes a quarter as many rows. Every plan reads the same fitted table, whose making is not timed."""
    models: dict[str, str] = {}
    for width in WIDTHS:
        models |= three_verbs(wide_spec(list(wide_columns(width))), f"width_{width}")
    sql = {plan: compiled(models, "duckdb", **variables) for plan, variables in PLANS.items()}
    table = []
    for rows, width in product(map(section.rows, LENGTHS), WIDTHS):
        print(f"  {rows:,} rows, {width} outputs", flush=True)
        data = generate(f"outputs_{width}", rows, wide_columns(width))
        database = str(section.empty_folder("fitted") / "fitted.duckdb")
        fitted = f"width_{width}_fitted"
        on_duckdb.build({fitted: sql["stacked"][fitted]}, data, data, database=database)
        outs = {plan: section.empty_folder(plan) for plan in PLANS}
        runs = {}
        for (verb, part), plan in product(VERBS.items(), PLANS):
            model = f"width_{width}_{part}_features"
            # A run that is ended must leave no half-written file behind for the next.
            copy = section.empty_folder("copy") / "fitted.duckdb"
            copy.write_bytes(Path(database).read_bytes())
            job = partial(on_duckdb.build, {model: sql[plan][model]}, data, outs[plan], database=str(copy))
            runs[verb, plan] = _runs(section, job)
        _check(width, data, outs, {key for key, each in runs.items() if each})
        for verb in VERBS:
            name = f"{verb}, {rows:,} rows, {width} outputs"
            cells = [
                f"{section.record(f'{name}, {plan}', runs[verb, plan]).seconds:.2f}"
                if runs[verb, plan]
                else f"over {section.time_limit:g}"
                for plan in PLANS
            ]
            table.append([verb, f"{rows:,}", str(width), *cells])
    print_table(["seconds", "training rows", "outputs", *PLANS], sorted(table, key=lambda row: row[0]))


def _runs(section: Section, job: partial[None]) -> list[Run[None]]:
    """No runs at all, where one is over the time limit."""
    runs = []
    for _ in range(section.repeats):
        if (run := run_within(section.time_limit, job)) is None:
            return []
        runs.append(run)
    return runs


def _check(width: int, data: Path, outs: dict[str, Path], ended: set[tuple[str, str]]) -> None:
    """The plans that ended in time agree on every value, and the first agrees with the definition on two columns."""
    columns = list(wide_columns(width))
    for verb, part in VERBS.items():
        if folders := [outs[plan] for plan in PLANS if (verb, plan) in ended]:
            spot_check(wide_spec([columns[1], columns[-1]]), data, folders[0], rows=2, parts=(part,))
            for other in folders[1:]:
                compare_files(folders[0] / f"{part}.parquet", other / f"{part}.parquet")
