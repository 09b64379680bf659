"""All that a fit leaves behind, and the verbs that read it."""

import dataclasses
from typing import Any, Self

import duckdb
import pyarrow as pa

from dbt_encoders.files.sql import identifier
from dbt_encoders.frames import times
from dbt_encoders.frames.database import connection, steps
from dbt_encoders.frames.frame import Frame
from dbt_encoders.frames.queries import AS_OF, FITTED, POSITION, ROWS, Queries, queries_of
from dbt_encoders.frames.recognition import digest, digest_in_any_order
from dbt_encoders.frames.training import Training, table_of


@dataclasses.dataclass(frozen=True)
class Fitted:
    """A pickle holds these fields, so a change to them is a new format in pickling.py."""

    spec: dict[str, Any]
    table: pa.Table  # what the macro `fit` gave
    as_of: times.Time | None
    kind: str
    names: list[str]
    types: pa.Table  # no rows: the columns that were read
    position_id: str | None
    # To give the training frame its own values again: its size, its columns' digests, its targets and its weights.
    rows: int
    digests: dict[str, str]
    any_order: str | None
    taught: pa.Table

    @property
    def queries(self) -> Queries:
        return queries_of(self.spec)

    @classmethod
    def learn(cls, training: Training, as_of: Any, encode: bool) -> tuple[Self, pa.Table | None]:
        """The fit, and with `encode` the training rows' outputs."""
        frame, queries, rows = training.frame, training.queries, training.table()
        if as_of is None:
            as_of = times.just_after([frame.column(name) for name in queries.times if frame.find(name)])
        as_of = None if as_of is None else times.as_time(as_of)
        taught = [name for name in queries.targets + queries.weights if name in rows.column_names]
        others = frame.readable(name for name in frame.names if name not in map(frame.find, taught))
        with connection(**{ROWS: rows}) as db, steps(1 + encode) as step:
            step("fitting")
            db.execute(f"set variable {AS_OF} = ?", [as_of])
            sql = queries.sql("fit", relation=ROWS, as_of=None if as_of is None else f"getvariable('{AS_OF}')")
            table, outputs = db.sql(sql).to_arrow_table(), None
            if encode:
                step("encoding the training rows")
                outputs = _outputs(db, queries, queries.sql("fit_transform", relation=ROWS))
            any_order = digest_in_any_order(db, list(others.values())) if queries.holds_out else None
        return cls(
            spec=queries.spec,
            table=table,
            as_of=as_of,
            kind=frame.kind,
            names=frame.names,
            types=rows.schema.empty_table(),
            position_id=training.position_id,
            rows=len(frame),
            digests={name: digest(column) for name, column in others.items()},
            any_order=any_order,
            # A copy: Arrow shares NumPy's memory, which the caller may change.
            taught=pa.table({name: pa.concat_arrays(rows[name].chunks) for name in taught}),
        ), outputs

    def transform(self, frame: Frame) -> pa.Table:
        queries = self.queries
        if self._is_training(frame):
            taught = dict(zip(self.taught.column_names, self.taught.columns, strict=True))
            rows, sql = (
                table_of(frame, queries.read, taught, self.position_id),
                queries.sql("fit_transform", relation=ROWS),
            )
        else:
            for name in filter(frame.find, queries.past_times):
                assert self.as_of is not None
                times.refuse_earlier(name, frame.column(name), self.as_of)
            rows, sql = self._new_rows(frame), queries.sql("transform", relation=ROWS, fitted=FITTED)
        with connection(**{ROWS: rows, FITTED: self.table}) as db, steps(1) as step:
            step("encoding")
            return _outputs(db, queries, sql)

    def select(self, verb: str, frame: Frame | None = None) -> pa.Table:
        """What a macro gives that reads the fitted table, and perhaps new rows."""
        tables = {FITTED: self.table} | ({} if frame is None else {ROWS: self._new_rows(frame)})
        sql = self.queries.sql(verb, fitted=FITTED, **({} if frame is None else {"relation": ROWS}))
        with connection(**tables) as db, steps(1) as step:
            step(verb)
            return db.sql(sql).to_arrow_table()

    def _new_rows(self, frame: Frame) -> pa.Table:
        """With the labels, ids and times that it has, so that the macro can tell a leak."""
        queries = self.queries
        optional = [name for name in queries.targets + queries.helpers if frame.find(name)]
        rows = table_of(frame, queries.scored + optional, {})
        for position, field in enumerate(rows.schema):  # a column that is all missing has no type of its own
            if field.name in self.types.column_names and rows[position].null_count == len(rows):
                rows = rows.set_column(position, field.name, pa.nulls(len(rows), self.types[field.name].type))
        return rows

    def _is_training(self, frame: Frame) -> bool:
        if len(frame) != self.rows:
            return False
        columns, labels = frame.readable(self.digests), frame.readable(self.taught.column_names)
        if all(digest(column) == self.digests[name] for name, column in columns.items()):
            # The same customers a month on have other labels, or none yet.
            return all(digest(column) == digest(self.taught[name]) for name, column in labels.items())
        if self.any_order and columns.keys() == self.digests.keys() and not labels:
            with connection() as db:
                is_reordered = digest_in_any_order(db, list(columns.values())) == self.any_order
            if is_reordered:
                raise ValueError(
                    "X holds the training rows in another order, and each would see its own target. "
                    "Pass them in the order in which they were fitted, or use what `fit_transform` returned."
                )
        return False


def _outputs(db: duckdb.DuckDBPyConnection, queries: Queries, sql: str) -> pa.Table:
    names = ", ".join(map(identifier, queries.outputs))
    return db.sql(f"select {names} from (\n{sql}\n) order by {POSITION}").to_arrow_table()
