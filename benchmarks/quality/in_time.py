"""Predict late flights in time order: train on the earlier months, and score each of the year's last four."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from sklearn.metrics import roc_auc_score

from benchmarks.compiler import Spec, spec_of
from benchmarks.quality import ours, peers
from benchmarks.quality.cache import peer_scores
from benchmarks.quality.datasets import nycflights
from benchmarks.quality.run import Run, announced, show
from benchmarks.quality.scoring import Contestant, lightgbm

COLUMNS = ["origin", "dest", "carrier", "flight", "tailnum", "hour", "weekday"]
MONTHS = {"September": 9, "October": 10, "November": 11, "December": 12}
NEW_YORK = "America/New_York"


def _spec(**options: Any) -> Spec:
    """Each column's rate at three speeds, and how busy it has been. `origin` has one level: the whole airport."""
    shared = {"columns": COLUMNS, "time": "departure", **options}
    half_lives = {"3h": {"hours": 3}, "1d": {"days": 1}, "30d": {"days": 30}}
    rates = (
        {"method": "past_only", "known_at": "landing", "half_life": length, "suffix": f"rate_{name}", **shared}
        for name, length in half_lives.items()
    )
    activity = {"statistics": ["count", "since_last"], "windows": [{"hours": 1}, {"days": 1}]}
    return spec_of(*rates, {"method": "history", **activity, **shared})


LIVE = "past_only + history, live"
SPECS = {LIVE: _spec(), "past_only + history, refreshed nightly": _spec(refresh={"days": 1})}
FROZEN = f"{ours.CROSSED}, fitted each month"
PEERS: dict[str, Contestant] = {
    "scikit-learn TargetEncoder": peers.PEERS["scikit-learn TargetEncoder"],
    "CatBoost on the raw columns, has_time": partial(peers.catboost, has_time=True),
}


def newark() -> pd.DataFrame:
    """Every scheduled flight, in order of departure, with times in UTC.

    One that never arrived has no landing and no target. It stays, or a count of recent flights would foresee that.
    """
    rows = nycflights("flights.csv.zip").query("origin == 'EWR'")
    day = pd.to_datetime(rows[["year", "month", "day"]])
    leaves, arrives = (
        day + pd.to_timedelta(rows[clock] // 100 * 60 + rows[clock] % 100, "min")
        for clock in ("sched_dep_time", "sched_arr_time")
    )
    departure = _utc(leaves, NEW_YORK)
    # The table of airports lacks those of Puerto Rico and the Virgin Islands.
    zones = rows["dest"].map(nycflights("airports.csv").set_index("faa")["tzone"]).fillna("America/Puerto_Rico")
    # The arrival is a time of day at the destination, which may be the next day's.
    same_day, next_day = (
        pd.concat(
            _utc(times + pd.Timedelta(days=days), str(zone)) for zone, times in arrives.groupby(zones)
        ).sort_index()
        for days in (0, 1)
    )
    arrival = same_day.where(same_day > departure, next_day)
    table = rows.assign(weekday=day.dt.dayofweek)[COLUMNS].astype("string")
    table = table.assign(
        departure=departure,
        landing=arrival + pd.to_timedelta(rows["arr_delay"], "min"),
        y=(rows["arr_delay"].astype("Int64") > 15).astype("Int64"),
        month=rows["month"],
    )
    return table.sort_values("departure", kind="stable").reset_index(drop=True)


def _utc(times: pd.Series, zone: str) -> pd.Series:
    # In the hour that a change of clocks repeats or skips, take the later reading.
    return times.dt.tz_localize(zone, ambiguous=False, nonexistent="shift_forward").dt.tz_convert(None)


def in_time(run: Run) -> None:
    rows = newark()
    print(f"Newark: {len(rows):,} flights", flush=True)
    jobs: dict[str, Callable[[], list[float]]] = {
        name: partial(_with_history, spec, rows) for name, spec in SPECS.items()
    }
    monthly = ours.contestant(ours.spec_for(ours.RECIPES[ours.CROSSED], COLUMNS))
    jobs[FROZEN] = partial(_by_month, monthly, rows[COLUMNS], rows)
    for name, peer in PEERS.items():
        jobs[name] = partial(peer_scores, name, rows, partial(_by_month, peer, rows[COLUMNS], rows))
    scores = pd.DataFrame({name: announced(name, job) for name, job in run.chosen(jobs).items()}, list(MONTHS)).T
    show("in_time", scores.assign(mean=scores.mean(axis="columns")), "AUC", LIVE, list(PEERS))


def _with_history(spec: Spec, rows: pd.DataFrame) -> list[float]:
    """Encode the whole year at once, since no row sees a later one, and split by date afterwards."""
    [features] = ours.encode(spec, rows.drop(columns="y"), rows["y"])
    return _by_month(lightgbm, features, rows)


def _by_month(contestant: Contestant, features: pd.DataFrame, rows: pd.DataFrame) -> list[float]:
    arrived = rows["y"].notna()
    late = rows["y"][arrived].astype(int)
    scores = []
    for month in MONTHS.values():
        train = rows["landing"] < pd.Timestamp(2013, month, 1, tz=NEW_YORK).tz_convert(None)
        test = arrived & (rows["month"] == month)
        scores.append(float(roc_auc_score(late[test], contestant(features[train], late[train], features[test]))))
    return scores
