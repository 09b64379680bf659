"""All that a fit leaves behind, and the verbs that read it."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator
from typing import Any, Self

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.database import connection, result, steps
from dbt_encoders.frames.frame import Frame
from dbt_encoders.frames.recognition import SURE, digest, digest_in_any_order, overlaps, sample
from dbt_encoders.frames.training import Training, event_tables, table_of
from dbt_encoders.runner.roles import TARGETS
from dbt_encoders.runner.runner import FITTED, TEST, TRAIN, Runner, runner_of
from dbt_encoders.runner.sql import ROW, identifier
from dbt_encoders.runner.times import Time, as_time, in_order, just_after
from dbt_encoders.serving.encoder import Encoder
from dbt_encoders.serving.errors import RowError

FEW_ROWS = 100
# Loading a fitted table into Python takes as long as one query for each so many of its rows.
LEVELS_FOR_A_QUERY = 100_000
# The roles of columns that say which row it is, and when.
HELPERS = ("row_id", "fold", "time")


@dataclasses.dataclass(frozen=True)
class Fitted:
    """A pickle holds these fields, so a change to them is a new format in pickling.py."""

    spec: dict[str, Any]
    table: pa.Table  # what the macro `fit` gave
    as_of: Time | None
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
    styles: dict[str, list[str]] = dataclasses.field(default_factory=dict)  # of text that was read as numbers or times

    @property
    def runner(self) -> Runner:
        return runner_of(self.spec)

    @classmethod
    def learn(cls, training: Training, as_of: Any, events: Any, encode: bool) -> tuple[Self, pa.Table | None]:
        """The fit, and with `encode` the training rows' outputs."""
        frame, runner = training.frame, training.runner
        time, holdouts = runner.described["time"], runner.described["holdouts"]
        needs_as_of = "future" in holdouts or runner.events or "max_age" in runner.spec
        as_of = None if as_of is None else as_time(as_of)
        rows = training.table(*([time] if time and (needs_as_of or as_of is not None) else []))
        taught = [name for name in runner.rows.named(*TARGETS, "weight") if name in rows.column_names]
        others = frame.readable(name for name in frame.names if name not in map(frame.find, taught))
        with connection(**{TRAIN: rows}, **event_tables(runner, events)) as db, steps(1 + encode) as step:
            step("fitting")
            if as_of is None and needs_as_of:
                times = {
                    (runner.events.get(use["table"], TRAIN), use["name"]) for use in runner.roles.where(option="time")
                }
                as_of = just_after(db, times)
            sql, outputs = runner.fit(db, as_of, encode), None
            if encode:
                step("encoding the training rows")
                outputs = _outputs(db, runner, sql)
            table = db.table(FITTED).to_arrow_table()
            any_order = digest_in_any_order(db, list(others.values())) if holdouts else None
            sampled = sample(db, list(others.values()), len(frame)) if holdouts else None
        return cls(
            spec=runner.spec,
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
            styles=frame.styles,
        ), outputs

    def transform(self, frame: Frame, events: Any) -> pa.Table:
        runner = self.runner
        frame.read_for(runner.rows, self.styles)
        if self._is_training(frame):
            taught = dict(zip(self.taught.column_names, self.taught.columns, strict=True))
            tables = {TRAIN: table_of(frame, runner.rows.where(read=True).named(), taught, self.position_id)}
        else:
            self._refuse_earlier(frame)
            self._refuse_training_rows(frame)
            tables = {TEST: self._new_rows(frame), FITTED: self.table}
            if (outputs := self._looked_up(tables[TEST])) is not None:
                return outputs
        with connection(**tables, **event_tables(runner, events)) as db, steps(1) as step:
            step("encoding")
            return _outputs(db, runner, runner.sql("fit_transform" if TRAIN in tables else "transform"))

    @functools.cached_property
    def encoder(self) -> Encoder:
        return Encoder.from_rows(self.select("export").to_pylist())

    @functools.cached_property
    def _small_calls(self) -> Iterator[int]:
        return itertools.count()

    def _looked_up(self, rows: pa.Table) -> pa.Table | None:
        """The outputs of a few rows from `Encoder`, which spares the planning of a query. None where the query must
        judge: for labelled rows, for events, for other types than in training, and for what `Encoder` refuses."""
        runner, trained = self.runner, self.types.schema
        targets, scored = runner.rows.named(*TARGETS), runner.rows.where(scored=True).named()
        if (
            not 0 < len(rows) <= FEW_ROWS
            or runner.events
            or any(name in targets and rows[name].null_count < len(rows) for name in rows.column_names)
            or any(rows[name].type != trained.field(name).type for name in scored if name in trained.names)
            or next(self._small_calls) < len(self.table) // LEVELS_FOR_A_QUERY
        ):
            return None
        try:
            values = self.encoder.transform_many(rows.to_pylist())
        except RowError:
            return None
        types = {name: "int64" if kind == "bigint" else "double" for name, kind in runner.described["outputs"].items()}
        return pa.Table.from_pylist(values, pa.schema(types.items()))

    def select(self, verb: str, frame: Frame | None = None) -> pa.Table:
        """What a macro gives that reads the fitted table, and perhaps new rows."""
        tables = {FITTED: self.table} | ({} if frame is None else {TEST: self._new_rows(frame)})
        with connection(**tables) as db, steps(1) as step:
            step(verb)
            return result(db, self.runner.sql(verb))

    def _new_rows(self, frame: Frame) -> pa.Table:
        """With the labels, ids and times that it has, so that the macro can tell a leak."""
        roles = self.runner.rows
        frame.read_for(roles, self.styles)
        rows = table_of(
            frame, [*roles.where(scored=True).named(), *frame.readable(roles.named(*TARGETS, *HELPERS))], {}
        )
        for position, field in enumerate(rows.schema):
            trained = self.types[field.name].type if field.name in self.types.column_names else field.type
            if rows[position].null_count == len(rows):  # it has no type of its own
                rows = rows.set_column(position, field.name, pa.nulls(len(rows), trained))
            elif pa.types.is_date(field.type) and pa.types.is_timestamp(trained):  # text leaves out a time of midnight
                rows = rows.set_column(position, field.name, rows[position].cast(trained))
        return rows

    def _is_training(self, frame: Frame) -> bool:
        if len(frame) != self.rows:
            return False
        columns, labels = frame.readable(self.digests), frame.readable(self.taught.column_names)
        # The same customers a month on have other labels, or none yet.
        return all(digest(column) == self.digests[name] for name, column in columns.items()) and all(
            digest(column) == digest(self.taught[name]) for name, column in labels.items()
        )

    def _refuse_earlier(self, frame: Frame) -> None:
        times = self.runner.rows.where(option="time", read=True).named()
        for name in filter(frame.find, times if "future" in self.runner.described["holdouts"] else []):
            earliest = pc.min(frame.column(name)).as_py()
            assert self.as_of is not None
            if earliest is not None and in_order(as_time(earliest))[0] != in_order(self.as_of)[0]:
                raise ValueError(f"The time {name!r} is {earliest}, but the fit stands at {self.as_of}. Cast it.")
            if earliest is not None and in_order(as_time(earliest)) < in_order(self.as_of):
                raise ValueError(
                    f"The time {name!r} is {earliest} in some row, before the fit's as_of of {self.as_of}, so that row "
                    "would see its future. Test on later rows, and let no time lie on both sides of the split."
                )

    def _refuse_training_rows(self, frame: Frame) -> None:
        """The macro judges a frame that holds a target. Without one, only whole rows can tell."""
        targets = self.runner.rows.named(*TARGETS)
        if self.sample is None or len(frame) < min(SURE, self.rows) or any(map(frame.find, targets)):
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
                    f"returned. If they are new but look the same, add an empty column {targets[0]!r}."
                )


def _outputs(db: duckdb.DuckDBPyConnection, runner: Runner, sql: str) -> pa.Table:
    names = ", ".join(map(identifier, runner.outputs))
    return result(db, f"select {names} from (\n{sql}\n) order by {ROW}")
