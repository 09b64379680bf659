"""Four questions about the future: `labels` and a proposed spec, beside fastdfs, under one LightGBM."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score, roc_auc_score

from benchmarks.quality.cache import peer_scores
from benchmarks.quality.run import Run, announced, show
from benchmarks.quality.scoring import lightgbm
from dbt_encoders import FrameEncoder, labels

PEER = [Path(sys.prefix, "fastdfs", "bin", "python"), Path(__file__).with_name("with_fastdfs.py")]
MODEL = {"n_estimators": 300, "learning_rate": 0.02, "num_leaves": 12, "colsample_bytree": 0.4, "max_bin": 63}
OURS = "proposed events"


@dataclass(frozen=True, eq=False)
class Data:
    """`layout` is what the peer must be told of each table. Each of `tasks` has the rows of `labels`, with a `y`."""

    entity: str
    events: dict[str, pd.DataFrame]
    layout: dict[str, Any]
    tasks: dict[str, pd.DataFrame]


def _question(entity: str, time: str, first: str, count: int, horizon: int, active: int) -> dict[str, Any]:
    cut_offs = [str(day.date()) for day in pd.date_range(first, periods=count, freq=f"{horizon}D")]
    durations = {"horizon": {"days": horizon}, "active": {"days": active}}
    return {"entity": entity, "time": time, "cut_offs": cut_offs} | durations


def retail(folder: Path) -> Data:
    lines = pd.read_parquet(folder / "retail" / "lines.parquet").dropna(subset="CustomerID")
    lines = lines.drop(columns="Description").assign(amount=lines["Quantity"] * lines["UnitPrice"])
    question = _question("CustomerID", "InvoiceDate", "2011-03-01", 9, 30, 90)
    rows = labels(lines, question | {"targets": {"back": "any_event", "spend": {"sum": "amount"}}})
    tasks = {
        "retail: comes back, AUC": rows.assign(y=rows["back"]),
        "retail: log spend, R²": rows.assign(y=np.log1p(rows["spend"].clip(lower=0))),
    }
    layout = {"lines": {"time": "InvoiceDate", "ids": ["InvoiceNo", "StockCode"], "categories": ["Country"]}}
    return Data("CustomerID", {"lines": lines}, layout, tasks)


def stack(folder: Path) -> Data:
    """A post's score and other counters are those at the end, so they are left out."""
    posts = pd.read_csv(folder / "stack" / "posts.csv.gz", parse_dates=["CreationDate"])
    posts = posts.rename(columns={"OwnerUserId": "UserId"})[["UserId", "CreationDate", "PostTypeId"]].dropna()
    badges = pd.read_csv(folder / "stack" / "badges.csv.gz", parse_dates=["Date"])[["UserId", "Date"]]
    posts = posts.astype({"UserId": int})
    question = _question("UserId", "CreationDate", "2012-01-01", 10, 90, 365) | {"targets": {"y": "any_event"}}
    rows = labels(posts, question)
    earned = labels(badges, {key: value for key, value in question.items() if key != "active"} | {"time": "Date"})
    tasks = {"Stack Exchange: posts, AUC": rows, "Stack Exchange: badge, AUC": rows.drop(columns="y").merge(earned)}
    layout = {
        "posts": {"time": "CreationDate", "ids": [], "categories": ["PostTypeId"]},
        "badges": {"time": "Date", "ids": [], "categories": []},
    }
    return Data("UserId", {"posts": posts, "badges": badges}, layout, tasks)


Features = Callable[[Data, pd.DataFrame, pd.DataFrame], tuple[pd.DataFrame, pd.DataFrame]]


def proposed(data: Data, train: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    encoder, columns = FrameEncoder(events=data.events), [data.entity, "cut_off", "known_at"]
    return encoder.fit_transform(train[columns], train["y"]), encoder.transform(test[columns])


@cache
def _synthesised(data: Data) -> pd.DataFrame:
    """For the rows of the first task, which those of the other are among."""
    rows = next(iter(data.tasks.values()))[[data.entity, "cut_off"]]
    with tempfile.TemporaryDirectory() as folder:
        for name, table in (data.events | {"rows": rows}).items():
            table.to_parquet(Path(folder, f"{name}.parquet"), index=False)
        layout = json.dumps({"entity": data.entity, "tables": data.layout})
        subprocess.run([*PEER, folder, layout], check=True)
        features = pd.read_parquet(Path(folder, "features.parquet"))
    features = features.astype(dict.fromkeys(features.select_dtypes(exclude="number"), "category"))
    return features.set_axis([f"x{n}" for n in range(features.shape[1])], axis=1).set_axis(
        pd.MultiIndex.from_frame(rows)
    )


def fastdfs(data: Data, train: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    one, other = (pd.MultiIndex.from_frame(rows[[data.entity, "cut_off"]]) for rows in (train, test))
    return _synthesised(data).loc[one], _synthesised(data).loc[other]


def score(features: Features, data: Data, rows: pd.DataFrame) -> list[float]:
    """The last two cut-offs are scored, by a model of those whose horizon has ended by then."""
    start = rows["cut_off"].drop_duplicates().nlargest(2).min()
    train, test = rows[rows["known_at"] <= start], rows[rows["cut_off"] >= start]
    learned, scored = features(data, train, test)
    metric = r2_score if rows["y"].dtype == float else roc_auc_score
    return [float(metric(test["y"], lightgbm(learned, train["y"], scored, **MODEL)))]


def questions(run: Run) -> None:
    if not run.events:
        print("Skipped: it needs --events FOLDER, with retail/lines.parquet, and posts and badges in stack/.\n")
        return
    scores = {}
    for data in (retail(run.events), stack(run.events)):
        for name, rows in data.tasks.items():
            print(f"{name}: {len(rows):,} rows", flush=True)
            peer = partial(peer_scores, "fastdfs 1.2", rows, partial(score, fastdfs, data, rows))
            jobs = run.chosen({OURS: partial(score, proposed, data, rows), "fastdfs": peer})
            scores[name] = {contestant: announced(contestant, job)[0] for contestant, job in jobs.items()}
    show("questions", pd.DataFrame(scores), "features", OURS, ["fastdfs"])
