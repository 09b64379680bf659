"""Deep feature synthesis by fastdfs, at depth 2. It runs in an environment of its own, which has pandas 2.

The arguments are a folder, which holds rows.parquet and the events, and a JSON object with the `entity` and, for each
table, its `time` and its other `ids`. The features are written to the folder as features.parquet.
"""

import json
import sys
from pathlib import Path

import fastdfs
import pandas as pd

EPOCH, DAY = pd.Timestamp("1970-01-01"), pd.Timedelta(days=1)


def main(folder: Path, layout: dict) -> None:  # type: ignore[type-arg]
    rows, entity = pd.read_parquet(folder / "rows.parquet"), layout["entity"]
    tables = {name: pd.read_parquet(folder / f"{name}.parquet") for name in layout["tables"]}
    links = [(name, key, f"all_{key}", key) for name, own in layout["tables"].items() for key in [entity, *own["ids"]]]
    for name, own in layout["tables"].items():
        # It has no statistics of a time, so each is also given as a number.
        tables[name] = tables[name].assign(epoch_day=(tables[name][own["time"]] - EPOCH) / DAY)
        tables[name] = tables[name].astype(dict.fromkeys([entity, *own["ids"]], str))
    keys = {parent: key for _, _, parent, key in links}
    for parent, key in keys.items():
        values = pd.concat(tables[name][key] for name, own, _, _ in links if own == key)
        tables[parent] = pd.DataFrame({key: values.unique()})
    times = {name: own["time"] for name, own in layout["tables"].items()}
    hints = {name: dict.fromkeys(own["categories"], "category") for name, own in layout["tables"].items()}
    database = fastdfs.create_rdb(tables, primary_keys=keys, foreign_keys=links, time_columns=times, type_hints=hints)
    asked = rows.astype({entity: str}).assign(place=range(len(rows)))
    features = fastdfs.compute_dfs_features(
        database,
        asked,
        key_mappings={entity: f"all_{entity}.{entity}"},
        cutoff_time_column="cut_off",
        config_overrides={"max_depth": 2},
    ).sort_values("place")
    today = (features["cut_off"] - EPOCH) / DAY
    features = features.drop(columns=list(asked))
    ages = {f"age of {name}": today - features[name] for name in features if "epoch_day" in name and "STD" not in name}
    features.assign(**ages).to_parquet(folder / "features.parquet", index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
