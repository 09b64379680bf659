"""The macro `propose` on a DuckDB connection. Its rules are the macros' own."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from dbt_encoders.compiler.host import Host

if TYPE_CHECKING:
    import duckdb


def propose(
    db: "duckdb.DuckDBPyConnection", relation: str, known: Mapping[str, Any] | None = None, /, **arguments: Any
) -> dict[str, Any]:
    """What the macro `_propose` returns. `known` adds to what columns' types say. Rows need no id of their own."""
    types = db.execute(f"describe select * from {relation}").fetchall()
    columns = {name: {"type": kind} | (known or {}).get(name, {}) for name, kind, *_ in types}
    host = Host("duckdb", names={"run_query": lambda sql: SimpleNamespace(rows=db.execute(sql).fetchall())})
    return dict(host.macros._propose(relation, columns, arguments, numbered=True))
