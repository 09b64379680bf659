"""The macro `labels` on a frame."""

import json
from collections.abc import Mapping
from typing import Any

from dbt_encoders.frames.database import connection, result
from dbt_encoders.frames.frame import Frame, as_kind
from dbt_encoders.frames.training import table_of
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.runner import as_json, macros


def labels(frame: Any, question: Mapping[str, Any]) -> Any:
    """A row for each entity and cut-off of `question`, with `known_at` and the targets, from a frame of events.

    >>> rows = labels(orders, {
    ...     "entity": "customer_id", "time": "ordered_at", "cut_offs": {"first": "2025-01-01", "every": {"days": 28}},
    ...     "horizon": {"days": 28}, "targets": {"churned": "no_event"}})

    The result is of the frame's kind, sorted by cut-off and entity. Where the horizon has not ended, the targets are
    missing: those are the rows to score. docs/events.md describes the question.
    """
    question = json.loads(as_json(question))
    read = macros()._read_question(question)
    roles = Roles(macros()._column_uses(read["spec"])).where(table="events")
    events = Frame(frame, title="the frame of events")
    events.read_for(roles)
    order = ", ".join(str(place + 1) for place in [len(read["entity"]), *range(len(read["entity"]))])
    with connection(events=table_of(events, roles.named(), {})) as db:
        sql = f"{macros().labels('events', question)}\norder by {order}"
        if events.kind == "pandas" and read["type"] == "date":  # pandas holds dates as objects, which compare badly
            sql = f"select * replace (cut_off::timestamp as cut_off, known_at::timestamp as known_at) from ({sql})"
        return as_kind(result(db, sql), events.kind)
