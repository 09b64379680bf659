"""The macro `propose` on a DuckDB connection. Its rules are the macros' own."""

from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from dbt_encoders.compiler.host import Host

if TYPE_CHECKING:
    import duckdb


def propose(db: "duckdb.DuckDBPyConnection", relation: str, names: list[str], **arguments: Any) -> dict[str, Any]:
    """The `spec`, the same as `yaml`, and the columns that are `leaks` or `ids`. Rows need no id of their own."""
    host = Host("duckdb", names={"run_query": lambda sql: SimpleNamespace(rows=db.execute(sql).fetchall())})
    return dict(host.macros._propose(relation, names, numbered=True, **arguments))
