"""Generated training and test rows, the same on every run, kept as Parquet under build/."""

import hashlib
from pathlib import Path

import duckdb

from benchmarks import BUILD

DATA = BUILD / "bench" / "data"


def uniform(stream: int) -> str:
    """SQL for a number in [0, 1) drawn from the row's id. Each stream below 1000 is independent of the others."""
    return f"(hash(row_id * 1000 + {stream}) / 2 ** 64)"


def skewed(levels: int, stream: int) -> str:
    """SQL for a text column of up to `levels` levels, the kth about 1/k as frequent as the first."""
    return f"'level_' || floor({levels + 1} ** {uniform(stream)})::bigint"


def skewed_columns(**levels: int) -> dict[str, str]:
    return {name: skewed(count, stream) for stream, (name, count) in enumerate(levels.items())}


BASE_COLUMNS = skewed_columns(region=40, category=1_000, product=100_000, customer=1_000_000)
FLAT_COLUMNS = {
    name: f"'level_' || floor({levels} * {uniform(stream)} ** 3)::bigint"
    for stream, (name, levels) in enumerate(zip(BASE_COLUMNS, (40, 1_000, 30_000, 300_000), strict=True))
}


def generate(name: str, rows: int, columns: dict[str, str], is_binary: bool = True) -> Path:
    """A folder with train.parquet and a test.parquet a quarter as long: `row_id`, `columns` and a target `y`, which is
    0 or 1, or else normal about its levels' effects."""
    expressions = ", ".join(f"{sql} as {column}" for column, sql in columns.items())
    # The first four columns move the target, so that automatic smoothing has something to find.
    chance = " + ".join(f"hash({column}) % 100 / 500" for column in list(columns)[:4])
    normal = f"sqrt(-2 * ln(1 - {uniform(999)})) * cos(2 * pi() * {uniform(998)})"
    target = f"({uniform(999)} < {chance})::integer" if is_binary else f"2 * ({chance}) + {normal}"
    query = f"""
        select *, {target} as y
        from (select row_id, {expressions} from range($start, $stop) as ids (row_id))
    """
    folder = DATA / f"{name}_{rows}_{hashlib.sha256(query.encode()).hexdigest()[:6]}"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        partial.mkdir(parents=True, exist_ok=True)
        with duckdb.connect() as connection:
            for part, start, stop in (("train", 0, rows), ("test", rows, rows + rows // 4)):
                file = str(partial / f"{part}.parquet")
                connection.execute(f"copy ({query}) to $file", {"start": start, "stop": stop, "file": file})
        partial.rename(folder)
    return folder
