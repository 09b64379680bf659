"""From what a `FrameEncoder` knows of its frame to what the warehouse needs."""

import copy
import datetime as dt
from typing import Any

from dbt_encoders.frames.encoder import FrameEncoder
from dbt_encoders.predicting import jinja
from dbt_encoders.runner.runner import macros

CODE_COLUMNS = ["row_kind", "encoding", "signature", "partition_key", "level_key", "value"]


def spec_of(encoder: FrameEncoder, target: str | None, row_id: list[str], has_codes: bool) -> dict[str, Any]:
    """With the warehouse's names for `y` and the rows' positions, and with the columns that were kept."""
    spec, fitted = copy.deepcopy(encoder.spec_), encoder._fitted
    if target is not None and "target" in spec:
        old = spec["target"]
        for part in [spec, *(entry for entry in spec.get("encoders", []) if "events" not in entry)]:
            part |= {"target": target} if part.get("target") == old else {}
    if fitted.position_id:
        spec["row_id"] = row_id[0] if len(row_id) == 1 else row_id
    spec["keep"] = list(encoder._kept["kept"])
    return spec | ({"codes": "kept"} if has_codes or spec.get("codes") == "kept" else {})


def codes_of(encoder: FrameEncoder) -> list[list[Any]]:
    """The rows of the fit that give levels their codes, and bins their edges. The model knows no others."""
    coded = macros()._coded(encoder.spec_)
    rows = [
        [row[name] for name in CODE_COLUMNS]
        for row in encoder._fitted.table.select(CODE_COLUMNS).to_pylist()
        if row["encoding"] in coded["columns" if row["row_kind"] in ("column", "edge") else "outputs"]
        and row["row_kind"] in ("output", "column", "level", "unseen", "edge")
        and (row["row_kind"] != "level" or row["encoding"] not in coded["binned"])
    ]
    return sorted(rows, key=lambda row: (row[1], row[0], row[3] or "", row[5] or 0, row[4] or ""))


def units_of(encoder: FrameEncoder) -> dict[str, str]:
    """What each column of the method `number` was counted in. A date that stays text would give NULL."""
    fitted = encoder._fitted
    notes = {row["encoding"].lower(): row["signature"] for row in fitted.table.to_pylist() if row["row_kind"] == "unit"}
    return {name: notes[name.lower()] for name in fitted.runner.rows.named("quantity") if notes.get(name.lower())}


def as_of(encoder: FrameEncoder, spec: dict[str, Any], train: str, score: str, is_nightly: bool) -> str | None:
    """SQL for the time at which the fit stands: the notebook's, until the training rows have gone past that."""
    time, name = encoder.as_of_, encoder._fitted.runner.described["time"]
    if time is None:
        return None
    known = _literal(time)
    if name is None or (encoder.as_of is not None and not is_nightly):
        return known
    column = f"timed.{jinja.column(name, spec)}"
    first = f"(select min({column}) from (select * from {{{{ {score} }}}}) as timed)"
    if is_nightly:
        return first
    if encoder._fitted.later:
        end = _literal(encoder._fitted.newest.as_of)
        known = f"case when {first} >= {end}\nthen {end} else {known} end"
    after = "cast({{ dbt.dateadd('day', 1, 'latest') }} as date)" if type(time) is dt.date else "latest"
    return (
        f"(select greatest({known}, {after}{' + 1' * isinstance(time, int)})\n"
        f"from (select max({column}) as latest from (select * from {{{{ {train} }}}}) as timed) as last_time)"
    )


def _literal(time: Any) -> str:
    if isinstance(time, dt.date):
        return f"{'timestamp' if isinstance(time, dt.datetime) else 'date'} '{time}'"
    return repr(time)
