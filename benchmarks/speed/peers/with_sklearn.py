"""Out-of-fold by scikit-learn's TargetEncoder with its defaults, whose folds and smoothing are not the package's."""

from pathlib import Path

from sklearn.preprocessing import TargetEncoder

from benchmarks.speed.peers.with_pandas import encode


def out_of_fold(columns: list[str], data: Path, out: Path) -> None:
    encode(TargetEncoder(), "out_of_fold", columns, data, out)
