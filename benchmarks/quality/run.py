"""What every section needs: which contestants to score, and a table of their scores."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import TypeVar

import pandas as pd

from benchmarks.markdown import print_table
from benchmarks.quality.cache import peer_scores
from benchmarks.quality.datasets import Dataset
from benchmarks.quality.ours import FOLDER
from benchmarks.quality.scoring import Contestant, held_out

Value = TypeVar("Value")


@dataclass(frozen=True)
class Run:
    own: list[Dataset]
    packaged: bool
    variants: bool
    only: list[str]
    images: Path
    f1: Path | None
    events: Path | None
    tables: Path | None
    splits: int

    def chosen(self, contestants: dict[str, Value]) -> dict[str, Value]:
        return {name: each for name, each in contestants.items() if any(part in name for part in self.only or [""])}

    def score(self, dataset: Dataset, ours: dict[str, Contestant], peers: dict[str, Contestant]) -> pd.Series:
        print(f"{dataset.name}: {len(dataset.target):,} rows, {dataset.levels.shape[1]} columns", flush=True)
        jobs = {name: partial(held_out, each, dataset) for name, each in ours.items()}
        for name, peer in self.chosen(peers).items():
            rows = dataset.levels.assign(y=dataset.target)
            jobs[name] = partial(peer_scores, name, rows, partial(held_out, peer, dataset))
        return pd.Series({name: mean(announced(name, job)) for name, job in jobs.items()}, name=dataset.name)


def announced(name: str, job: Callable[[], list[float]]) -> list[float]:
    start = time.process_time()
    scores = job()
    print(f"  {name}: {mean(scores):.4f}, in {time.process_time() - start:.0f} s of processor time", flush=True)
    return scores


def show(section: str, scores: pd.DataFrame, measure: str, leader: str, peers: list[str]) -> None:
    """Print and save the scores, a row for each contestant, and then how far `leader` is ahead of each peer."""
    _print(scores, measure, ".3f")
    if leader in scores.index and (scored := [peer for peer in peers if peer in scores.index]):
        _print(scores.loc[leader] - scores.loc[scored], f"{leader}, minus", "+.3f")
    FOLDER.mkdir(parents=True, exist_ok=True)
    scores.to_json(FOLDER / f"{section}.json", indent=2)


def _print(scores: pd.DataFrame, corner: str, number: str) -> None:
    print_table([corner, *scores], ([name, *(format(v, number) for v in row)] for name, row in scores.iterrows()))
