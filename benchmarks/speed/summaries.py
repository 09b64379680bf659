"""What a nightly refit costs: one new period and a fit from the summary, against a fit on all the rows."""

from functools import partial

from benchmarks.compiler import call, compiled, spec_of
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import compare_mappings
from benchmarks.speed.data import generate, skewed_columns
from benchmarks.speed.section import Section

ROWS = 20_000_000
PERIODS = 365
COLUMNS = skewed_columns(region=40, category=300, store=1_000, product=10_000)
SPEC = spec_of(*({"method": method, "columns": list(COLUMNS)} for method in ("count", "out_of_fold")))
NEWEST = f"date '2025-01-01' + {PERIODS - 1}"


def summary(section: Section) -> None:
    """Rows and summary are tables of one DuckDB file, as in a dbt project, with the rows in the order of their days."""
    rows = section.rows(ROWS)
    day = f"date '2025-01-01' + (row_id * {PERIODS} // {rows})::integer"
    data = generate("days", rows, COLUMNS | {"day": day})
    sql = compiled(
        {
            "all_periods": call("summarize", "history", SPEC, "day"),
            "newest_period": call("summarize", "newest", SPEC, "day"),
            "full_fit": call("fit", "history", SPEC),
            "refit": call("fit_from_summary", "summary", SPEC),
            "full_fit_mapping": call("mapping", "full_fit", SPEC),
            "refit_mapping": call("mapping", "refit", SPEC),
        }
    )
    database = section.empty_folder("out") / "warehouse.duckdb"
    with on_duckdb.connect(data, str(database)) as connection:
        connection.execute("create table history as from train order by row_id")
        connection.execute(f"create view newest as from history where day = {NEWEST}")
        connection.execute(
            f"create table summary as from ({sql['all_periods']}\n) where period < {NEWEST} order by period"
        )

    full_fit = f"create or replace table full_fit as {sql['full_fit']}"
    nightly = [
        f"delete from summary where period = {NEWEST}",
        f"insert into summary {sql['newest_period']}",
        f"create or replace table refit as {sql['refit']}",
    ]
    on_duckdb.execute(database, [full_fit])
    check = partial(compare_mappings, database, sql["full_fit_mapping"], sql["refit_mapping"])
    refit = section.time(
        "add one period and fit from the summary", partial(on_duckdb.execute, database, nightly), check
    )
    full = section.time(f"fit on {rows:,} rows", partial(on_duckdb.execute, database, [full_fit]), check)
    ratio = refit.seconds / full.seconds
    section.figure("adding one of 365 periods and refitting, time over a full fit", ratio, 0.25, 0.1)
