"""A fit for each fold, from which a training row gets its held-out values again."""

import dataclasses
from typing import Any

import pyarrow as pa

from dbt_encoders.frames.database import connection, result, steps
from dbt_encoders.runner.runner import TRAIN, Runner
from dbt_encoders.runner.sql import ROW
from dbt_encoders.runner.times import just_after

# What only explains a value, or tells labelled rows. A level's mean in a fold may well be one row's target.
VALUES_ALONE = """* replace (null::double as target_n, null::double as target_mean, null::double as smoothing)
    from ({}) where row_kind <> 'sample'"""


@dataclasses.dataclass(frozen=True)
class HeldOut:
    spec: dict[str, Any]
    folds: pa.Table  # each training row's `fold`
    table: pa.Table  # the fitted tables, each row with its `fold`


def held_out(runner: Runner, tables: dict[str, pa.Table]) -> HeldOut:
    """`tables` are the training rows and the events, as the fit read them."""
    as_of = "getvariable('as_of')" if runner.needs_as_of else None
    sql = runner.described["held_out"](
        TRAIN, runner.spec, ROW, "getvariable('fold')", "folds", "hidden", as_of, runner.events or None
    )
    with connection(**tables) as db:
        if as_of:
            db.execute("set variable as_of = ?", [just_after(db, [(TRAIN, runner.described["time"])])])
        db.execute(f"create table folds as {sql['folds']}")
        folds = result(db, f"select _enc_part::tinyint as fold from folds order by {ROW}")
        fits, count = [], len(folds["fold"].unique())
        with steps(count) as step:
            for fold in range(count):
                step("fitting without a fold")
                db.execute(f"set variable fold = {fold}; create or replace table hidden as {sql['rows']}")
                fits.append(result(db, f"select {fold}::tinyint as fold, {VALUES_ALONE.format(sql['fit'])}"))
    # A level's rows then stand together, and a pickle holds its key little more than once.
    order = [(name, "ascending") for name in ("row_kind", "encoding", "partition_key", "level_key", "fold")]
    return HeldOut(sql["spec"], folds, pa.concat_tables(fits).sort_by(order))
