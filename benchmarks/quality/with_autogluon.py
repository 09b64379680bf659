"""AutoGluon's feature generators, with the sizes and seeds of its own preset for LightGBM (TabPrep). It runs in an
environment of its own, which has pandas 2.

The argument is a folder with train.parquet, which has the column `_target`, and test.parquet. The features are written
beside them, as train.npy and test.npy. It prints its seconds.
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from autogluon.features import generators

MOST = 2000


def main(folder: Path) -> None:
    raw = [pd.read_parquet(folder / f"{part}.parquet") for part in ("train", "test")]
    target = raw[0].pop("_target")
    kind = "regression" if target.dtype == float else "binary"

    def through(generator: Any, parts: list[pd.DataFrame], **options: Any) -> list[pd.DataFrame]:
        made = generator(target_type=kind, verbosity=0, **options)
        return [made.fit_transform(parts[0].copy(), target), made.transform(parts[1].copy())]

    rows = through(generators.AutoMLPipelineFeatureGenerator, raw, enable_text_ngram_features=False)
    crossed = through(
        generators.CategoricalInteractionFeatureGenerator, rows, max_new_feats=500, passthrough=True, random_state=168
    )
    blocks = [
        through(generators.GroupByFeatureGenerator, rows, max_features=100),
        through(generators.RandomSubsetFeatureCompressionGenerator, rows, n_subsets=50, random_state=84),
        through(generators.ArithmeticFeatureGenerator, rows, max_new_feats=MOST, random_state=42),
        through(generators.OOFTargetEncodingFeatureGenerator, crossed),
    ]
    made = [pd.concat(part, axis=1).select_dtypes(["number", "bool"]) for part in zip(*blocks, strict=True)]
    made = [part.loc[:, ~part.columns.duplicated()] for part in made]
    made = through(generators.SpearmanFeatureSelector, made, max_features=MOST)
    for name, own, new in zip(("train", "test"), rows, made, strict=True):
        numbers = own.select_dtypes(["number", "bool"]).drop(columns=new.columns, errors="ignore")
        np.save(folder / f"{name}.npy", np.hstack([numbers.to_numpy(np.float32), new.to_numpy(np.float32)]))


if __name__ == "__main__":
    start = time.process_time()
    main(Path(sys.argv[1]))
    print(time.process_time() - start)
