"""Polars tuned by hand: no checks, and no NULLs."""

from pathlib import Path

import polars as pl


def leave_one_out(columns: list[str], data: Path, out: Path) -> None:
    """On the streaming engine, with one aggregate for both training and test rows."""
    train, test = (pl.scan_parquet(data / f"{part}.parquet") for part in ("train", "test"))
    y, n, s = pl.col("y"), pl.col("n"), pl.col("s")
    aggregates = [train.group_by(column).agg(n=pl.len(), s=y.sum()) for column in columns]
    levels = pl.collect_all(aggregates, engine="streaming")
    rows, total = levels[0].select(n.sum(), s.sum()).row(0)
    held_out = pl.when(n > 1).then((s - y) / (n - 1)).otherwise((total - y) / (rows - 1))
    for part, frame, value in (("train", train, held_out), ("test", test, (s / n).fill_null(total / rows))):
        for column, level in zip(columns, levels, strict=True):
            frame = frame.join(level.lazy(), on=column, how="left")
            frame = frame.with_columns(value.alias(f"{column}_leave_one_out_encoded")).drop("n", "s")
        frame.sink_parquet(out / f"{part}.parquet", compression="snappy", maintain_order=False, engine="streaming")


def history(hours: dict[str, int], data: Path, out: Path) -> None:
    """One sort, then a rolling sum for each window. The times are distinct, so `diff` finds the last event."""
    rows = pl.read_parquet(data / "train.parquet").with_columns(key=pl.col("card").cast(pl.Categorical).to_physical())
    rows = rows.sort("key", "moment").with_columns(one=pl.lit(1, pl.Int64))
    since_last = pl.col("moment").diff().dt.total_microseconds() / 1e6
    outputs: dict[str, pl.Expr] = {"since_last": pl.when(pl.col("key") == pl.col("key").shift()).then(since_last)}
    means = {}
    for name, length in hours.items():
        for output, column in (("count", "one"), ("sum_amount", "amount")):
            rolling = pl.col(column).rolling_sum_by("moment", f"{length}h", closed="left")
            outputs[f"{output}_{name}"] = rolling.over("key").fill_null(0)
        count, total = (pl.col(f"card_history_{output}_{name}") for output in ("count", "sum_amount"))
        means[f"mean_amount_{name}"] = pl.when(count > 0).then(total / count)
    for step in (outputs, means):
        rows = rows.with_columns(value.alias(f"card_history_{name}") for name, value in step.items())
    rows.drop("key", "one").write_parquet(out / "train.parquet", compression="snappy")
