"""Load a Parquet file, or a folder of parts, with the types that it stores."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

from duckdb import DuckDBPyConnection

from dbt_encoders.files.columns import match_header
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import GZIP_ERRORS, Source
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.sql import NUMBER_TYPES, PART, create_numbered, file_literal, identifier, literal, types_in

SUFFIXES = (".parquet", ".parq", ".pq")
# The folders of these formats also keep the parts of deleted rows.
TABLE_LOGS = {"_delta_log": "Delta", ".hoodie": "Hudi"}


def is_parquet(path: Path) -> bool:
    """The format begins and ends with these bytes. Hive and Trino give their parts no suffix."""
    with path.open("rb") as file:
        start = file.read(4)
        file.seek(max(path.stat().st_size - 4, 0))
        return start == file.read(4) == b"PAR1"


def load_parquet(db: DuckDBPyConnection, source: Source, roles: Roles, scratch: Path) -> None:
    parts = _parts(source.path) if source.path.is_dir() else [_unpacked(source, scratch)]
    _check_columns(db, source, parts)
    files = ", ".join(map(file_literal, parts))
    relation = f"read_parquet([{files}], hive_partitioning = false, union_by_name = true, filename = '{PART}')"
    columns = {name: identifier(name) for name in types_in(db, relation) if name != PART}
    if source.path.is_dir():
        stored = set(map(str.lower, columns))
        columns |= {
            name: sql for name, sql in _folder_columns(source.path, parts).items() if name.lower() not in stored
        }
    names = match_header(source, list(columns), roles)
    create_numbered(
        db, source.table, relation, {new or old: columns[old] for old, new in zip(columns, names, strict=True)}
    )


def _unpacked(source: Source, scratch: Path) -> Path:
    """a.parquet.gzip is usually plain Parquet that is compressed inside, as pandas names it. It may be gzipped too."""
    with source.path.open("rb") as file:
        if file.read(2) != b"\x1f\x8b":
            return source.path
    copy = scratch / f"{source.table}.parquet"
    try:
        with gzip.open(source.path) as packed, copy.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    except GZIP_ERRORS as error:
        raise JobError(f"{source.path} cannot be read: {error}.") from error
    return copy


def _parts(folder: Path) -> list[Path]:
    """In the order of their names, with part 2 before part 10. Files such as _SUCCESS and .crc are not data."""
    for log, name in TABLE_LOGS.items():
        if (folder / log).is_dir():
            raise JobError(f"{folder} is a {name} table, whose parts include old rows. Export it as plain Parquet.")
    parts = []
    for path in sorted(folder.iterdir(), key=lambda each: re.sub(r"\d+", lambda n: n[0].zfill(20), each.name)):
        if path.name.startswith(".") or (path.name.startswith("_") and "=" not in path.name):
            continue
        if path.is_dir():
            parts += _parts(path)
        elif path.is_file() and is_parquet(path):
            parts.append(path)
        else:
            raise JobError(f"{path} is not Parquet, or is incomplete. A folder must hold only Parquet parts.")
    return parts


def _check_columns(db: DuckDBPyConnection, source: Source, parts: list[Path]) -> None:
    """DuckDB would rename a second column of one name, fill a missing one with NULL, and turn mixed types to text."""
    if not parts:
        raise JobError(f"The folder {source.path} holds no Parquet file.")
    seen: dict[str, tuple[str, Path]] = {}
    expected = None
    for part in parts:
        types = types_in(db, f"read_parquet({file_literal(part)}, hive_partitioning = false)")
        stored = dict(db.execute(f"select name, logical_type from parquet_schema({file_literal(part)})").fetchall())
        for name in types.keys() - stored.keys():
            twice = name.rpartition("_")[0]
            raise JobError(f"{source.path} has the column {twice!r} twice (letter case aside). Rename one.")
        expected = expected or set(types)
        for name in sorted(expected ^ set(types)):
            raise JobError(f"Only one of {parts[0]} and {part} has the column {name!r}. Parts need the same columns.")
        for name, kind in types.items():
            if not str(stored[name]).startswith("Null"):  # the type of a part's column that has no value
                family = re.sub(f"^({NUMBER_TYPES})$", "a number", re.sub("^TIMESTAMP_.*", "TIMESTAMP", kind))
                other, where = seen.setdefault(name, (family, part))
                if other != family:
                    raise JobError(f"The column {name!r} is {other} in {where} and {family} in {part}. Use one type.")


def _folder_columns(folder: Path, parts: list[Path]) -> dict[str, str]:
    """SQL for the text that subfolders such as country=NO give their rows. DuckDB would also read those above."""
    found = [
        {
            unquote(key): unquote(value)
            for key, value in re.findall("([^/=]+)=([^/]*)/", part.relative_to(folder).as_posix())
        }
        for part in parts
    ]
    for part, values in zip(parts, found, strict=True):
        if values.keys() != found[0].keys():
            raise JobError(f"{parts[0]} and {part} are partitioned by different columns. Parts need the same columns.")
    files = ", ".join(literal(str(part.absolute())) for part in parts)
    return {
        name: f"nullif([{', '.join(literal(values[name]) for values in found)}][list_position([{files}], {PART})], "
        "'__HIVE_DEFAULT_PARTITION__')"
        for name in found[0]
    }
