"""All that a fit leaves behind, and the verbs that read it."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, Self

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbt_encoders.frames.copies import Positions
from dbt_encoders.frames.database import connection, result, steps
from dbt_encoders.frames.frame import Frame
from dbt_encoders.frames.hashing import digest
from dbt_encoders.frames.held_out import HeldOut, held_out
from dbt_encoders.frames.recognition import NEW, Contents
from dbt_encoders.frames.training import Training, event_tables, table_of
from dbt_encoders.frames.values import is_text
from dbt_encoders.runner.roles import TARGETS, Roles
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
    styles: dict[str, list[str]]  # of text that was read as numbers or times
    # To give training rows their own values again. The targets and weights are `taught` only where no fit can.
    contents: Contents | None
    taught: pa.Table | None
    folded: HeldOut | None = None
    # Where the events go on past a default `as_of`: the `as_of` and `table` of a fit that has seen them all.
    later: dict[str, Any] | None = None
    # The fit's input, until `held_out` is asked for. Most fits never need that, and it costs a fit for each fold.
    inputs: dict[str, pa.Table] | None = None

    @functools.cached_property
    def runner(self) -> Runner:
        return runner_of(self.spec)

    @classmethod
    def learn(
        cls, training: Training, as_of: Any, events: Any, encode: bool, kept: Sequence[str] = ()
    ) -> tuple[Self, pa.Table | None]:
        """The fit, and with `encode` the training rows' outputs."""
        frame, runner = training.frame, training.runner
        time, is_folded = runner.described["time"], bool(runner.described["held_out"])
        replays = runner.described["replays"] or (as_of is not None and not is_folded)
        as_of = None if as_of is None else as_time(as_of)
        rows = training.table(*([time] if time and (runner.needs_as_of or as_of is not None) else []))
        tables = {TRAIN: rows} | event_tables(runner, events)
        with connection(**tables) as db, steps(1 + encode) as step:
            step("fitting")
            later = None
            if as_of is None and runner.needs_as_of:
                # Events may go on past the rows that are validated next, which a past of the rows' own must not.
                end = _just_after(db, runner, runner.roles)
                as_of = _just_after(db, runner, runner.rows) if runner.has_past else end
                if time and as_of is not None and end is not None and in_order(as_of) != in_order(end):
                    runner.fit(db, end, encodes=False)
                    later = {"as_of": end, "table": db.table(FITTED).to_arrow_table()}
                    db.execute(f"drop table {FITTED}")
            sql, outputs = runner.fit(db, as_of, encode), None
            if encode:
                step("encoding the training rows")
                outputs = _outputs(db, runner, sql)
            table = db.table(FITTED).to_arrow_table()
        needed, times = [*runner.rows.where(scored=True).named(), *kept], runner.rows.named("time")
        # `transform` reads events anew, so the folds' fits need only those from which `latest` takes a level.
        unread = [runner.events[name] for name in runner.events if not runner.roles.where(table=name, option="derive")]
        tables |= {name: tables[name][:0] for name in unread}
        fitted = cls(
            spec=runner.spec,
            table=table,
            as_of=as_of,
            later=later,
            kind=frame.kind,
            names=frame.names,
            types=rows.schema.empty_table(),
            position_id=training.position_id,
            styles=frame.styles,
            contents=Contents.of(frame, training.cells, training.first, needed, times)
            if replays or is_folded
            else None,
            taught=_copied(_taught(runner, rows, training.position_id)) if replays else None,
            inputs={name: _copied(each) for name, each in tables.items()} if is_folded else None,
        )
        if outputs is not None and fitted._repeats_outputs:
            vars(fitted)["_trained"] = outputs
        return fitted, outputs

    def transform(self, frame: Frame, events: Any, allow_leak: bool = False) -> pa.Table:
        if not isinstance(allow_leak, bool | np.bool_):
            raise ValueError(f"allow_leak must be True or False, and is {allow_leak!r}.")
        rows, tables = self._new_rows(frame), event_tables(self.runner, events)
        positions = np.full(len(frame), NEW)
        if self.contents and not allow_leak:
            positions, is_same = self.contents.positions(frame)
            is_whole = np.array_equal(positions, np.arange(self.contents.rows))
            if is_whole and self._has_other_labels(frame):
                positions[:] = NEW
            elif is_whole and (trained := self._training_rows(frame, is_same)) is not None:
                return self._queried("fit_transform", {TRAIN: trained} | tables)
        is_folded = self.inputs is not None or self.folded is not None
        if is_folded or allow_leak:  # the macro would stop on labelled training rows
            rows = rows.drop_columns([name for name in self.runner.rows.named(*TARGETS) if name in rows.column_names])
        if not allow_leak:
            self._refuse_earlier(frame)
        if self.later:
            return self._by_time(rows, tables, allow_leak)
        if not is_folded or (positions == NEW).all():
            return self._served(rows, tables, allow_leak)
        return self._by_fold(rows, tables, positions)

    @functools.cached_property
    def newest(self) -> "Fitted":
        return dataclasses.replace(self, **self.later, later=None) if self.later else self

    def _by_time(self, rows: pa.Table, tables: dict[str, pa.Table], allow_leak: bool) -> pa.Table:
        """A row that is later than every event gets what a service would give it."""
        time = identifier(self.runner.described["time"])
        with connection(**{TEST: rows}) as db:
            found = db.execute(f"select coalesce({time} >= ?, false) from {TEST} order by {ROW}", [self.newest.as_of])
            [is_late] = found.fetchnumpy().values()
        fits = {False: self, True: self.newest}
        parts = [fits[late]._served(rows.filter(is_late == late), tables, allow_leak) for late in np.unique(is_late)]
        return _interleaved(parts, is_late) if parts else self._served(rows, tables, allow_leak)

    @property
    def _repeats_outputs(self) -> bool:
        """Whether `fit_transform` gives an unchanged training row what its fold's fit would, at less cost."""
        return self.inputs is not None and self.taught is None and not self.runner.events

    @functools.cached_property
    def _trained(self) -> pa.Table:
        assert self.inputs
        return self._queried("fit_transform", self.inputs)

    def _are_unchanged(self, rows: pa.Table, positions: Positions) -> bool:
        assert self.inputs
        names = [name for name in self.runner.rows.where(scored=True).named() if name in rows.column_names]
        return bool(rows.select(names).equals(_taken(self.inputs[TRAIN].select(names), positions)))

    @functools.cached_property
    def held_out(self) -> HeldOut | None:
        return self.folded if self.inputs is None else held_out(self.runner, self.inputs)

    @functools.cached_property
    def _fits(self) -> dict[int, "Fitted"]:
        """The fit that each fold's rows see, and that of new rows."""
        assert self.held_out
        fits, spec, table = {NEW: self}, self.held_out.spec, self.held_out.table
        for fold in table["fold"].unique().to_pylist():
            own = table.filter(pc.field("fold") == fold).drop_columns("fold")
            fits[fold] = dataclasses.replace(self, spec=spec, table=own)
        return fits

    def _by_fold(self, rows: pa.Table, tables: dict[str, pa.Table], positions: Positions) -> pa.Table:
        is_known = positions != NEW
        if self._repeats_outputs and self._are_unchanged(rows.filter(is_known), positions[is_known]):
            folds = np.where(is_known, 0, NEW)
            parts = [] if is_known.all() else [self._served(rows.filter(~is_known), tables)]
            parts.append(_taken(self._trained, positions[is_known]))
        else:
            assert self.held_out
            folds = np.where(is_known, self.held_out.folds["fold"].to_numpy()[positions], NEW)
            parts = [self._fits[fold]._served(rows.filter(folds == fold), tables) for fold in np.unique(folds)]
        return _interleaved(parts, folds)

    def _served(self, rows: pa.Table, tables: dict[str, pa.Table], allow_leak: bool = False) -> pa.Table:
        if (outputs := self._looked_up(rows, allow_leak)) is not None:
            return outputs
        return self._queried("transform", {TEST: rows, FITTED: self.table} | tables, allow_leak=bool(allow_leak))

    def _queried(self, verb: str, tables: dict[str, pa.Table], **more: Any) -> pa.Table:
        with connection(**tables) as db, steps(1) as step:
            step("encoding")
            return _outputs(db, self.runner, self.runner.sql(verb, rows=max(map(len, tables.values())), **more))

    def _has_other_labels(self, frame: Frame) -> bool:
        """The same customers a month on have other labels, or none yet."""
        taught = self.taught or pa.table({})
        labels = frame.readable(name for name in self.runner.rows.named(*TARGETS) if name in taught.column_names)
        return any(digest(column) != digest(taught[name]) for name, column in labels.items())

    def _training_rows(self, frame: Frame, is_same: bool) -> pa.Table | None:
        """The training frame with its targets, for `fit_transform`. While they are at hand, that is the quickest."""
        taught = self.taught
        if taught is None and is_same and self.inputs:
            taught = _taught(self.runner, self.inputs[TRAIN], self.position_id)
        if taught is None:
            return None
        given = {self.position_id: pa.chunked_array([np.arange(1, len(frame) + 1)])} if self.position_id else {}
        given |= dict(zip(taught.column_names, taught.columns, strict=True))
        names = self.runner.rows.where(read=True).named()
        return table_of(frame, names, given) if all(name in given or frame.find(name) for name in names) else None

    @functools.cached_property
    def encoder(self) -> Encoder:
        return Encoder.from_rows(self.select("export").to_pylist())

    @functools.cached_property
    def leaking_encoder(self) -> Encoder:
        return Encoder.from_rows(self.select("export").to_pylist(), allow_leak=True)

    @functools.cached_property
    def _small_calls(self) -> Iterator[int]:
        return itertools.count()

    def _looked_up(self, rows: pa.Table, allow_leak: bool) -> pa.Table | None:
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
            values = (self.leaking_encoder if allow_leak else self.encoder).transform_many(rows.to_pylist())
        except RowError:
            return None
        types = {name: "int64" if kind == "bigint" else "double" for name, kind in runner.described["outputs"].items()}
        return pa.Table.from_pylist(values, pa.schema(types.items()))

    def select(self, verb: str, frame: Frame | None = None) -> pa.Table:
        """What a macro gives that reads the fitted table, and perhaps new rows."""
        tables = {FITTED: self.newest.table} if frame is None else {FITTED: self.table, TEST: self._new_rows(frame)}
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

    def _refuse_earlier(self, frame: Frame) -> None:
        times = self.runner.rows.where(option="time", read=True).named()
        for name in filter(frame.find, times if self.runner.has_past else []):
            earliest = pc.min(frame.column(name)).as_py()
            assert self.as_of is not None
            if earliest is not None and in_order(as_time(earliest))[0] != in_order(self.as_of)[0]:
                raise ValueError(f"The time {name!r} is {earliest}, but the fit stands at {self.as_of}. Cast it.")
            if earliest is not None and in_order(as_time(earliest)) < in_order(self.as_of):
                raise ValueError(
                    f"The time {name!r} is {earliest} in some row, before the fit's as_of of {self.as_of}, so that row "
                    "would see its future. Test on later rows, and let no time lie on both sides of the split."
                )


def _just_after(db: duckdb.DuckDBPyConnection, runner: Runner, roles: Roles) -> Time | None:
    return just_after(db, {(runner.events.get(use["table"], TRAIN), use["name"]) for use in roles.where(option="time")})


def _taken(table: pa.Table, positions: Positions) -> pa.Table:
    """`take` first joins the chunks of every column, which is long to wait for a few rows."""
    if len(positions) > FEW_ROWS:
        return table.take(positions)
    return pa.concat_tables([table.slice(position, 1) for position in positions])


def _interleaved(parts: list[pa.Table], places: Any) -> pa.Table:
    """`parts` hold the rows that have each value of `places`, in rising order of that."""
    return pa.concat_tables(parts, promote_options="permissive").take(np.argsort(np.argsort(places, kind="stable")))


def _taught(runner: Runner, rows: pa.Table, position_id: str | None) -> pa.Table:
    names = [*runner.rows.named(*TARGETS, "weight"), position_id]
    return rows.select([name for name in rows.column_names if name in names])


def _copied(table: pa.Table) -> pa.Table:
    """Arrow shares NumPy's memory, which the caller may change."""
    columns = [each if is_text(each.type) or not len(each) else pa.concat_arrays(each.chunks) for each in table.columns]
    return pa.table(columns, schema=table.schema)


def _outputs(db: duckdb.DuckDBPyConnection, runner: Runner, sql: str) -> pa.Table:
    names = ", ".join(map(identifier, [ROW, *runner.outputs]))  # a spec of `keep` alone has no output
    return result(db, f"select {names} from (\n{sql}\n) order by {ROW}").drop_columns(ROW)
