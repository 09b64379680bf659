"""The macro `propose` on a DuckDB connection. Its rules are the macros' own."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from dbt_encoders.compiler.host import Host

if TYPE_CHECKING:
    import duckdb


def propose(
    db: "duckdb.DuckDBPyConnection",
    relation: str,
    known: Mapping[str, Any] | None = None,
    relations: Mapping[str, str] | None = None,
    resampled: bool = False,
    /,
    **arguments: Any,
) -> dict[str, Any]:
    """What the macro `_propose` returns. `known` adds to what columns' types say, and `relations` are the tables of
    events, by their names. Rows need no id of their own."""

    def columns_of(relation: str) -> dict[str, dict[str, Any]]:
        return {name: {"type": kind} for name, kind, *_ in db.execute(f"describe select * from {relation}").fetchall()}

    columns = {name: column | (known or {}).get(name, {}) for name, column in columns_of(relation).items()}
    sources = {name: {"relation": each, "known": columns_of(each)} for name, each in (relations or {}).items()}
    host = Host("duckdb", names={"run_query": lambda sql: SimpleNamespace(rows=db.execute(sql).fetchall())})
    return dict(host.macros._propose(relation, columns, arguments, numbered=True, resampled=resampled, sources=sources))
