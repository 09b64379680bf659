"""A search on a table that the command has read into DuckDB."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection

from dbt_encoders.frames.copies import first_copies, is_resampled
from dbt_encoders.frames.frame import Frame
from dbt_encoders.frames.hashing import cell_hashes
from dbt_encoders.frames.training import table_of
from dbt_encoders.runner.sql import ROW, first_row, identifier
from dbt_encoders.search.search import Options, searched

# A file may not fit in memory. Copies share their hash, so they are read together or not at all.
MOST_READ = 200_000


def searched_file(
    found: Mapping[str, Any], db: DuckDBPyConnection, table: str, events: Mapping[str, str], most: int | None
) -> dict[str, Any]:
    spec = found["spec"]
    first = f"{identifier(spec['time'])} desc, " if "time" in spec else ""
    query = f"from {table} as _enc_row where {identifier(spec['target'])} is not null"
    if first_row(db, f"select count(*) from {table}")[0] > MOST_READ:
        query += f" order by {first}hash(_enc_row) limit {MOST_READ}"
    frame = Frame(db.sql(query).to_arrow_table())
    rows = table_of(frame, frame.names, {}).drop_columns(ROW)
    labels = cell_hashes(rows[spec["target"]])
    cells = [cell_hashes(rows[name]) for name in rows.column_names if name != spec["target"]]
    is_copy = first_copies(cells, labels) != np.arange(len(rows))
    tables = {name: db.table(relation).to_arrow_table() for name, relation in events.items()}
    return searched(
        found, rows.filter(~is_copy), tables, Options(max_outputs=most, resampled=is_resampled(is_copy, labels))
    )
