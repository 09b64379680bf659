"""RelBench's three Formula 1 tasks, from the Ergast database's CSV files: four tables of events."""

from pathlib import Path
from statistics import mean
from typing import Any

import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.metrics import mean_absolute_error, roc_auc_score

from benchmarks.markdown import print_table
from benchmarks.quality.run import Run
from dbt_encoders import FrameEncoder

VALIDATION, TEST = pd.Timestamp("2005-01-01"), pd.Timestamp("2010-01-01")
Events = dict[str, pd.DataFrame]
SEEDS = range(5)
MODEL = {
    "n_estimators": 400,
    "learning_rate": 0.02,
    "num_leaves": 8,
    "min_child_samples": 30,
    "colsample_bytree": 0.3,
    "subsample": 0.8,
    "subsample_freq": 1,
}
# The table whose next events make a task's rows, their span in days, and the target over it.
TASKS = {
    "driver-dnf": ("results", 30, {"dnf": "max"}),
    "driver-top3": ("qualifying", 30, {"top3": "max"}),
    "driver-position": ("results", 60, {"positionOrder": "mean"}),
}


def _history(events: str, key: str, columns: dict[str, list[str]], **options: Any) -> dict[str, Any]:
    statistics = [{name: column} for name, listed in columns.items() for column in listed]
    return {"method": "history", "events": events, "columns": [key], "statistics": statistics} | options


RESULT = ["dnf", "positionOrder", "grid", "points", "laps"]
SPEC = {
    "time": "at",
    "events": {"results": {}, "qualifying": {}, "standings": {}, "team_standings": {}},
    "derive": {"constructorId": {"from": "constructorId", "latest": {"events": "results", "columns": ["driverId"]}}},
    "encoders": [
        {
            "method": "history",
            "events": "results",
            "columns": ["driverId", "constructorId"],
            "statistics": ["count", "since_last", "since_first"],
            "windows": [{"days": 365}, "all"],
        },
        _history("results", "driverId", {"mean": RESULT}, windows=[{"rows": 3}, {"rows": 10}, "all"]),
        _history("results", "driverId", {"mean": RESULT[:3]}, half_life={"days": 180}),
        _history(
            "results", "driverId", {"last": RESULT[:3], "min": RESULT[1:2], "std": RESULT[1:2]}, windows=[{"rows": 10}]
        ),
        _history("results", "constructorId", {"mean": RESULT[:4]}, windows=[{"rows": 6}, {"rows": 30}]),
        _history(
            "qualifying",
            "driverId",
            {"mean": ["position", "top3"], "last": ["position"]},
            windows=[{"rows": 3}, {"rows": 10}],
        ),
        _history("qualifying", "constructorId", {"mean": ["position"], "min": ["position"]}, windows=[{"rows": 6}]),
        _history("qualifying", "driverId", {"mean": ["position", "top3"]}, half_life={"days": 90}),
        _history("qualifying", "constructorId", {"mean": ["position", "top3"]}, half_life={"days": 90}),
        _history("standings", "driverId", {"last": ["position", "points", "wins"]}),
        _history("team_standings", "constructorId", {"last": ["position", "points"]}),
    ],
}


def read_events(folder: Path) -> dict[str, pd.DataFrame]:
    """An event's time is its race's date, plus 12 hours from 2005 on, and a day earlier for qualifying."""

    def read(name: str) -> pd.DataFrame:
        return pd.read_csv(folder / f"{name}.csv", na_values=r"\N")

    dates = pd.to_datetime(read("races").set_index("raceId")["date"], format="%m/%d/%Y")
    times = dates + pd.to_timedelta((dates >= VALIDATION) * 12, "h")
    files = {"results": "results", "qualifying": "qualifying"}
    files |= {"standings": "driver_standings", "team_standings": "constructor_standings"}
    events = {name: read(file).assign(at=lambda rows: rows["raceId"].map(times)) for name, file in files.items()}
    events["results"]["dnf"] = (events["results"]["statusId"] != 1).astype(int)
    events["qualifying"]["top3"] = (events["qualifying"]["position"] <= 3).astype(int)
    events["qualifying"]["at"] -= pd.Timedelta(days=1)
    return events


def task_rows(events: pd.DataFrame, days: int, target: dict[str, str], first: pd.Timestamp) -> pd.DataFrame:
    """At each cut-off, back to the `first` race, the drivers who have an event in the span after it."""
    span = pd.Timedelta(days=days)
    cuts = {
        "train": pd.date_range(VALIDATION - span, first, freq=-span),
        "validation": pd.date_range(VALIDATION, TEST - span, freq=span)[:40],
        "test": pd.date_range(TEST, periods=40, freq=span),
    }
    parts = [
        events[events["at"].between(cut, cut + span, "right")].groupby("driverId").agg(target).assign(at=cut, part=part)
        for part, times in cuts.items()
        for cut in times
    ]
    rows = pd.concat(parts).reset_index().rename(columns=dict.fromkeys(target, "y"))
    return rows.assign(cut_off=rows["at"], known_at=rows["at"] + span)


def score(rows: pd.DataFrame, features: pd.DataFrame, part: str) -> float:
    """The model learns from all the rows before `part`. A mean of the seeds."""
    is_number, scores = rows["y"].nunique() > 2, []
    learned, scored = rows["at"] < rows["at"][rows["part"] == part].min(), rows["part"] == part
    for seed in SEEDS:
        settings: dict[str, Any] = MODEL | {"random_state": seed, "verbose": -1}
        model: Any = (
            LGBMRegressor(objective="l1", n_jobs=1, **settings) if is_number else LGBMClassifier(n_jobs=1, **settings)
        )
        model.fit(features[learned], rows["y"][learned])
        predicted = model.predict(features[scored]) if is_number else model.predict_proba(features[scored])[:, 1]
        scores.append((mean_absolute_error if is_number else roc_auc_score)(rows["y"][scored], predicted))
    return float(mean(scores))


def proposed(rows: pd.DataFrame, events: Events, start: pd.Timestamp) -> Any:
    """From the files' own columns, and from what was known at `start`."""
    raw = {name: table.drop(columns=["dnf", "top3"], errors="ignore") for name, table in _before(events, start).items()}
    known = rows[rows["known_at"] <= start]
    return FrameEncoder(events=raw).fit(known[["driverId", "cut_off", "known_at"]], known["y"]).spec_


def encoded(spec: Any, rows: pd.DataFrame, events: Events) -> pd.DataFrame:
    """All rows at once, so that later ones see earlier targets as these become known."""
    return FrameEncoder(spec, keep="none", events=events).fit_transform(rows.drop(columns="y"), rows["y"])


def _before(events: Events, time: pd.Timestamp) -> Events:
    return {name: table[table["at"] < time] for name, table in events.items()}


def formula_1(run: Run) -> None:
    """`frozen` hides all events and targets from the start of the test on."""
    if not run.f1:
        print("Skipped: it needs --f1 FOLDER, with the Ergast database's CSV files.\n")
        return
    events, lines = read_events(run.f1), []
    for task, (table, days, target) in TASKS.items():
        rows = task_rows(events[table], days, target, events["results"]["at"].min())
        sizes = "; ".join(f"{(rows['part'] == part).sum():,}" for part in ("train", "validation", "test"))
        hidden = rows.assign(y=rows["y"].where(rows["known_at"] <= TEST))
        for name, given in run.chosen({"by hand": SPEC, "proposed events": None}).items():
            early, spec = (given or proposed(rows, events, start) for start in (VALIDATION, TEST))
            scores = [
                score(rows, encoded(early, rows, events), "validation"),
                score(rows, encoded(spec, rows, events), "test"),
                score(rows, encoded(spec, hidden, _before(events, TEST)), "test"),
            ]
            lines.append([task, sizes, name, *(f"{each:.4f}" for each in scores)])
    print_table(["task", "rows", "spec", "validation", "test", "test, frozen"], lines)
