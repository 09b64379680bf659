"""No time counts until the values are right."""

from pathlib import Path
from typing import Any

import duckdb

from benchmarks.compiler import Spec
from benchmarks.speed.on_duckdb import PARTS, connect, outputs_among

TOLERANCE = 1e-9
DEFAULT_SMOOTHING = {"count": 0, "leave_one_out": 0, "out_of_fold": "auto", "past_only": 10}


class WrongValues(Exception):
    """A contestant's output differs from what it is compared with."""


def fold_of(row: str, folds: int) -> str:
    """The documented formula of the folds inside out_of_fold."""
    return f"('0x' || left(md5('out_of_fold|0|' || {row}.row_id || '|'), 8))::bigint % {folds}"


def compare(spec: Spec, data: Path, ours: Path, theirs: Path, skip_singletons: bool = False) -> None:
    """Compare every value of two outputs. `skip_singletons` leaves out levels that have one training row."""
    with connect(data) as connection:
        for part in PARTS:
            _open(connection, "ours", ours, part)
            _open(connection, "theirs", theirs, part)
            for _, column, output in _outputs(spec):
                singletons = f"select {column} from train group by all having count(*) = 1"
                wrong = f"""
                    select row_id, ours.{output}, theirs.{output} from ours full join theirs using (row_id)
                    where {_differ(f"ours.{output}", f"theirs.{output}")}
                    {f"and ours.{column} not in ({singletons})" if skip_singletons else ""}
                """
                _expect_none(connection, wrong, f"{output} of the {part} rows in {ours} and {theirs}")


def is_complete(spec: Spec, data: Path, out: Path) -> None:
    """For a peer that defines its values otherwise: every row is there, with a finite number for each output."""
    with connect(data) as connection:
        for part in PARTS:
            _open(connection, "theirs", out, part)
            for _, _, output in _outputs(spec):
                missing = f"select row_id from theirs where isfinite({output}) is not true"
                _expect_none(connection, missing, f"{output} of the {part} rows in {out} and a number")


def compare_files(expected: Path, actual: Path) -> None:
    """Compare every row and output of two Parquet files. Large values, such as sums, may differ in proportion."""
    with duckdb.connect() as connection:
        outputs = []
        for view, file in (("expected", expected), ("actual", actual)):
            rows = connection.read_parquet(str(file))
            rows.create_view(view)
            outputs.append(outputs_among(rows.columns))
        if outputs[0] != outputs[1] or not outputs[0]:
            raise WrongValues(f"The outputs of {expected} and {actual} differ: {outputs}")
        ids = "select count(*), sum(hash(row_id)) from"
        _expect_none(connection, f"{ids} expected except {ids} actual", f"The ids in {expected} and {actual}")
        first_wrong = " ".join(
            f"when {_differ(f'expected.{name}', f'actual.{name}', f'greatest(1, abs(expected.{name}))')} "
            f"then concat_ws(' ', '{name}', expected.{name}, actual.{name})"
            for name in outputs[0]
        )
        wrong = f"""
            select row_id, case {first_wrong} end as wrong from expected join actual using (row_id)
            where wrong is not null
        """
        _expect_none(connection, wrong, f"The values in {expected} and {actual}")


def compare_mappings(database: Path, expected: str, actual: str) -> None:
    """Compare the look-ups that two queries give."""
    wrong = f"""
        select encoding, lookup_key, expected.value, actual.value
        from ({expected}\n) as expected full join ({actual}\n) as actual using (encoding, lookup_key)
        where {_differ("expected.value", "actual.value")}
    """
    with duckdb.connect(database) as connection:
        _expect_none(connection, wrong, f"The two fitted tables in {database}")


def spot_check(spec: Spec, data: Path, out: Path, rows: int = 6, parts: tuple[str, ...] = PARTS) -> None:
    """Where no peer runs: check that every row is there, and work out a few from the rows that each one sees."""
    with connect(data) as connection:
        folds = max((entry.get("folds", 5) for entry in spec["encoders"]), default=5)
        connection.execute(f"create table folded as select *, {fold_of('train', folds)} as fold from train")
        for part in parts:
            _open(connection, "ours", out, part)
            connection.execute(f"""
                create or replace table own as
                select *, {fold_of("picked", folds) if part == "train" else -1} as fold
                from (from ours order by hash(row_id) limit {rows}) as picked
            """)
            for entry, column, output in _outputs(spec):
                wrong = f"""
                    select row_id, {output}, expected
                    from own left join ({_by_definition(spec, entry, column)}) using (row_id)
                    where {_differ(output, "expected")}
                """
                _expect_none(connection, wrong, f"{output} of the {part} rows in {out} and its definition")


def spot_check_past(definitions: dict[str, str], data: Path, out: Path, rows: int = 12) -> None:
    """The same for training rows in time. A definition aggregates `seen`, the rows earlier than the row `own`."""
    with connect(data) as connection:
        _open(connection, "ours", out, "train")
        connection.execute(f"create table own as from ours order by hash(row_id) limit {rows}")
        for output, definition in definitions.items():
            wrong = f"""
                select own.row_id, any_value(own.{output}) as actual, {definition} as expected
                from own left join train as seen on seen.moment < own.moment group by own.row_id, own.moment
                having {_differ("actual", "expected", "greatest(1, abs(expected))")}
            """
            _expect_none(connection, wrong, f"{output} of the training rows in {out} and its definition")


def _by_definition(spec: Spec, entry: dict[str, Any], column: str) -> str:
    sees = {
        "count": "true",
        "leave_one_out": "seen.row_id <> own.row_id",
        "out_of_fold": "seen.fold <> own.fold",
        "past_only": f"seen.moment < own.moment and seen.moment >= own.moment - {entry.get('window', 1e18)}",
    }[entry["method"]]
    if partition := spec.get("partition_by"):
        sees += f" and seen.{partition} = own.{partition}"
    smoothing = entry.get("smoothing", DEFAULT_SMOOTHING[entry["method"]])
    m = "case when total > k and k > 1 and msb > msw then msw * n0 / (msb - msw) end"
    value = "greatest(n, 1)" if entry["method"] == "count" else "coalesce((s + m * p) / nullif(n + m, 0), p)"
    # Only the analysis of variance needs the other levels one by one.
    return f"""
        with levels as (
            select own.row_id, seen.{column} = own.{column} as is_own,
                count(*)::double as size, avg(seen.y) as mean, var_pop(seen.y) as variance
            from own join folded as seen on {sees}
            group by own.row_id, is_own {f", seen.{column}" if smoothing == "auto" else ""}
        ),
        totals as (
            select row_id, count(*) as k, sum(size) as total, sum(size * mean) / total as p,
                coalesce(sum(size) filter (is_own), 0) as n, coalesce(sum(size * mean) filter (is_own), 0) as s,
                sum(size * variance) / nullif(total - k, 0) as msw,
                (sum(size * mean * mean) - total * p * p) / nullif(k - 1, 0) as msb,
                (total - sum(size * size) / total) / nullif(k - 1, 0) as n0,
                {m if smoothing == "auto" else smoothing} as m
            from levels group by row_id
        )
        select row_id, {value} as expected from totals
    """


def _outputs(spec: Spec) -> list[tuple[dict[str, Any], str, str]]:
    return [(entry, c, f"{c}_{entry['method']}_encoded") for entry in spec["encoders"] for c in entry["columns"]]


def _open(connection: duckdb.DuckDBPyConnection, view: str, out: Path, part: str) -> None:
    file = out / f"{part}.parquet"
    connection.read_parquet(str(file / "*.parquet" if file.is_dir() else file)).create_view(view)
    ids = "select count(*), sum(hash(row_id)) from"
    _expect_none(connection, f"{ids} {view} except {ids} {part}", f"The ids of the {part} rows in {out} and its input")


def _differ(left: str, right: str, scale: str = "1") -> str:
    return f"not coalesce(abs({left} - {right}) <= {TOLERANCE} * {scale}, {left} is null and {right} is null)"


def _expect_none(connection: duckdb.DuckDBPyConnection, query: str, what: str) -> None:
    if examples := connection.sql(query).limit(3).fetchall():
        raise WrongValues(f"{what} differ, for example: {examples}")
