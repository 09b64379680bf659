"""Peers are slow and do not change with this package, so their scores are kept between runs.

After changing a peer's settings or the protocol, delete FOLDER.
"""

import hashlib
import json
from collections.abc import Callable
from importlib.metadata import version

import pandas as pd

from benchmarks import BUILD

FOLDER = BUILD / "quality" / "peers"
LIBRARIES = ("catboost", "category_encoders", "lightgbm", "optbinning", "scikit-learn", "skrub")


def peer_scores(peer: str, rows: pd.DataFrame, score: Callable[[], list[float]]) -> list[float]:
    """What `score` gave for this peer, these rows and these versions of the libraries."""
    key = repr([peer, list(rows), int(pd.util.hash_pandas_object(rows).sum()), *map(version, LIBRARIES)])
    file = FOLDER / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"
    if not file.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"peer": peer, "scores": score()}))
    return list(json.loads(file.read_text())["scores"])
