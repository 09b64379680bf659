"""Featuretools with cutoff times. It runs as a script, in its own environment, and prints its seconds."""

import sys
import time
import warnings
from pathlib import Path

import featuretools
import pandas as pd


def main(rows_file: str, out: str, *event_files: str) -> None:
    warnings.simplefilter("ignore", FutureWarning)  # printing several for each row would slow it
    rows = pd.read_parquet(rows_file)
    events = {f"table{number}": pd.read_parquet(file) for number, file in enumerate(event_files)}
    start, tables = time.perf_counter(), featuretools.EntitySet()
    cards = pd.concat([each["card"] for each in (rows, *events.values())]).drop_duplicates().to_frame()
    tables.add_dataframe(cards, "cards", index="card")
    for name, table in events.items():
        tables.add_dataframe(table[["row_id", "card", "moment", "amount"]], name, index="row_id", time_index="moment")
        tables.add_relationship("cards", "card", name, "card")
    tables.add_last_time_indexes()
    features, _ = featuretools.dfs(
        entityset=tables,
        target_dataframe_name="cards",
        agg_primitives=["count", "sum", "mean", "min", "max"],
        trans_primitives=[],
        max_depth=1,
        cutoff_time=rows[["card", "moment", "row_id"]].rename(columns={"moment": "time"}),
        include_cutoff_time=False,
        training_window="30 days",
    )
    print(time.perf_counter() - start)
    names = features.columns.str.replace(r"(\w+)\((\w+)\.?(\w*)\)", r"card_history_\2_\1_\3", regex=True)
    features.columns = [name if name == "row_id" else name.lower().rstrip("_") + "_30d" for name in names]
    features.astype(float).astype({"row_id": int}).to_parquet(Path(out), index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
