"""All that a fit leaves behind, and the verbs that read it."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator
from typing import Any, Self

import duckdb
import pyarrow as pa

from dbt_encoders.files.sql import identifier
from dbt_encoders.frames import times
from dbt_encoders.frames.database import connection, result, steps
from dbt_encoders.frames.frame import Frame
from dbt_encoders.frames.queries import AS_OF, FITTED, POSITION, ROWS, SUMS, Queries, queries_of
from dbt_encoders.frames.recognition import SURE, digest, digest_in_any_order, overlaps, sample
from dbt_encoders.frames.training import Training, event_tables, table_of
from dbt_encoders.serving.encoder import Encoder
from dbt_encoders.serving.errors import RowError

FEW_ROWS = 100
# Loading a fitted table into Python takes as long as one query for each so many of its rows.
LEVELS_FOR_A_QUERY = 100_000
# From so many rows on, summing them once saves more than a third query costs.
ROWS_TO_SUM_ONCE = 1_000_000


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
    sample: pa.Table | None
    taught: pa.Table

    @property
    def queries(self) -> Queries:
        return queries_of(self.spec)

    @classmethod
    def learn(cls, training: Training, as_of: Any, events: Any, encode: bool) -> tuple[Self, pa.Table | None]:
        """The fit, and with `encode` the training rows' outputs."""
        frame, queries = training.frame, training.queries
        tables = event_tables(queries, events)
        if as_of is None and queries.needs_as_of:
            relations = queries.with_events.get("events", {})
            columns = [tables[relations[table]][name] for table, name in queries.event_times]
            as_of = times.just_after([*map(frame.column, queries.times), *columns])
        as_of = None if as_of is None else times.as_time(as_of)
        rows = training.table(*([queries.time] if as_of is not None and queries.time else []))
        taught = [name for name in queries.targets + queries.weights if name in rows.column_names]
        others = frame.readable(name for name in frame.names if name not in map(frame.find, taught))
        with connection(**{ROWS: rows}, **tables) as db, steps(1 + encode) as step:
            step("fitting")
            db.execute(f"set variable {AS_OF} = ?", [as_of])
            now = None if as_of is None else f"getvariable('{AS_OF}')"
            is_shared = encode and as_of is None and queries.gains_from_sums and len(frame) >= ROWS_TO_SUM_ONCE
            if is_shared:
                db.execute(f"create temporary table {SUMS} as\n{queries.summed_once['sums']}")
                sql = queries.summed_once["fit"]
            else:
                sql = queries.sql("fit", relation=ROWS, as_of=now, **queries.with_events, **queries.arguments)
            table, outputs = result(db, sql), None
            if encode:
                step("encoding the training rows")
                sql = queries.summed_once["fit_transform"] if is_shared else _training_sql(queries)
                outputs = _outputs(db, queries, sql)
            any_order = digest_in_any_order(db, list(others.values())) if queries.holds_out else None
            sampled = sample(db, list(others.values()), len(frame)) if queries.holds_out else None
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
            sample=sampled,
            # A copy: Arrow shares NumPy's memory, which the caller may change.
            taught=pa.table({name: pa.concat_arrays(rows[name].chunks) for name in taught}),
        ), outputs

    def transform(self, frame: Frame, events: Any) -> pa.Table:
        queries = self.queries
        frame.read_as_times(queries.dated)
        if self._is_training(frame):
            taught = dict(zip(self.taught.column_names, self.taught.columns, strict=True))
            rows, sql = table_of(frame, queries.read, taught, self.position_id), _training_sql(queries)
        else:
            for name in filter(frame.find, queries.past_times):
                assert self.as_of is not None
                times.refuse_earlier(name, frame.column(name), self.as_of)
            self._refuse_training_rows(frame)
            rows = self._new_rows(frame)
            if (outputs := self._looked_up(rows)) is not None:
                return outputs
            sql = queries.sql("transform", relation=ROWS, fitted=FITTED, **queries.with_events)
        with connection(**{ROWS: rows, FITTED: self.table}, **event_tables(queries, events)) as db, steps(1) as step:
            step("encoding")
            return _outputs(db, queries, sql)

    @functools.cached_property
    def encoder(self) -> Encoder:
        return Encoder.from_rows(self.select("export").to_pylist())

    @functools.cached_property
    def _small_calls(self) -> Iterator[int]:
        return itertools.count()

    def _looked_up(self, rows: pa.Table) -> pa.Table | None:
        """The outputs of a few rows from `Encoder`, which spares the planning of a query. None where the query must
        judge: for labelled rows, for events, for other types than in training, and for what `Encoder` refuses."""
        queries, trained = self.queries, self.types.schema
        if (
            not 0 < len(rows) <= FEW_ROWS
            or queries.events
            or any(name in queries.targets and rows[name].null_count < len(rows) for name in rows.column_names)
            or any(rows[name].type != trained.field(name).type for name in queries.scored if name in trained.names)
            or next(self._small_calls) < len(self.table) // LEVELS_FOR_A_QUERY
        ):
            return None
        try:
            values = self.encoder.transform_many(rows.to_pylist())
        except RowError:
            return None
        return pa.Table.from_pylist(values, pa.schema(queries.output_types.items()))

    def select(self, verb: str, frame: Frame | None = None) -> pa.Table:
        """What a macro gives that reads the fitted table, and perhaps new rows."""
        tables = {FITTED: self.table} | ({} if frame is None else {ROWS: self._new_rows(frame)})
        sql = self.queries.sql(verb, fitted=FITTED, **({} if frame is None else {"relation": ROWS}))
        with connection(**tables) as db, steps(1) as step:
            step(verb)
            return result(db, sql)

    def _new_rows(self, frame: Frame) -> pa.Table:
        """With the labels, ids and times that it has, so that the macro can tell a leak."""
        queries = self.queries
        frame.read_as_times(queries.dated)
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
        # The same customers a month on have other labels, or none yet.
        return all(digest(column) == self.digests[name] for name, column in columns.items()) and all(
            digest(column) == digest(self.taught[name]) for name, column in labels.items()
        )

    def _refuse_training_rows(self, frame: Frame) -> None:
        """The macro judges a frame that holds a target. Without one, only whole rows can tell."""
        if self.sample is None or len(frame) < min(SURE, self.rows) or any(map(frame.find, self.queries.targets)):
            return
        if len(columns := list(frame.readable(self.digests).values())) < len(self.digests):
            return
        with connection() as db:
            if len(frame) == self.rows and digest_in_any_order(db, columns) == self.any_order:
                raise ValueError(
                    "X holds the training rows in another order, and each would see its own target. "
                    "Pass them in the order in which they were fitted, or use what `fit_transform` returned."
                )
            if overlaps(self.sample, sample(db, columns, self.rows)):
                raise ValueError(
                    "X holds training rows, and each would see its own target. Take those from what `fit_transform` "
                    f"returned. If they are new but look the same, add an empty column {self.queries.targets[0]!r}."
                )


def _training_sql(queries: Queries) -> str:
    """Under `codes: kept` a frame's fit is the first, so its codes are the fresh ones."""
    return queries.sql("fit_transform", relation=ROWS, **queries.with_events, **queries.arguments)


def _outputs(db: duckdb.DuckDBPyConnection, queries: Queries, sql: str) -> pa.Table:
    names = ", ".join(map(identifier, queries.outputs))
    return result(db, f"select {names} from (\n{sql}\n) order by {POSITION}")
