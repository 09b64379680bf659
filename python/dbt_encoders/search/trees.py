"""Small boosted trees, which guide a search, and judge it unless the user brings a model."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from dbt_encoders.search.sample import Floats


def boosted_trees(classes: int, rounds: int = 150) -> Any:
    return (HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor)(
        max_iter=rounds,
        learning_rate=9 / rounds,
        max_leaf_nodes=12 if classes else 24,
        max_features=0.4,
        max_bins=63,
        l2_regularization=1.0,
        early_stopping=False,
        random_state=0,
    )


def usage(trees: Any) -> Floats:
    """What the splits on each feature gained. scikit-learn has no public name for it."""
    nodes = np.concatenate([tree.nodes for stage in trees._predictors for tree in stage])
    splits = nodes[nodes["is_leaf"] == 0]
    return np.bincount(splits["feature_idx"], splits["gain"], trees.n_features_in_).astype(float)
