"""Where the definitions coincide, values equal scikit-learn's and category_encoders' to 1e-9."""

import category_encoders
import numpy as np
import pandas as pd
import pytest
import reference
from harness import Table, given, macro
from sklearn.model_selection import PredefinedSplit
from sklearn.preprocessing import TargetEncoder

pytestmark = pytest.mark.duckdb_only

FEATURES = ["shop", "item"]
TYPES = {"id": "integer", "shop": "text", "item": "text", "amount": "double", "won": "integer", "grade": "integer"}


def frame(seed, size, items):
    """Each item stands at least twice: category_encoders treats a single row as a special case."""
    rng = np.random.default_rng(seed)
    shop = rng.geometric(0.4, size).clip(max=6)
    item = rng.permutation(np.concatenate([np.arange(2 * items) // 2, rng.integers(items // 2, size=size - 2 * items)]))
    amount = shop + np.sin(item) + rng.normal(size=size)
    columns = [np.arange(size), shop.astype(str), item.astype(str), amount, amount > 2, np.digitize(amount, [1.5, 3])]
    return pd.DataFrame(dict(zip(TYPES, columns, strict=True))).astype({"won": int})


TRAIN, TEST = frame(0, size=200, items=30), frame(1, size=80, items=35)
TRAIN_TABLE, TEST_TABLE = (Table(TYPES, rows.to_dict("records")) for rows in (TRAIN, TEST))
SAME_FOLDS = PredefinedSplit([reference.fold(number, stream="out_of_fold") for number in TRAIN["id"]])

# Each peer is its encoder, and our entry that should match it.
SCIKIT_LEARN = {
    f"{kind}_{ours}": (
        TargetEncoder(target_type=kind, smooth=theirs, cv=SAME_FOLDS),
        {"method": "out_of_fold", "smoothing": ours} | target,
    )
    for kind, target in {
        "binary": {"target": "won"},
        "continuous": {"target": "amount"},
        "multiclass": {"target": "grade", "classes": [0, 1, 2]},
    }.items()
    for ours, theirs in [("per_level", "auto"), (0, 0.0), (7, 7.0)]
}
CATEGORY_ENCODERS = {
    "sigmoid": (
        category_encoders.TargetEncoder(min_samples_leaf=6, smoothing=2.5),
        {"method": "target_mean", "target": "amount", "smoothing": {"inflection": 6, "steepness": 2.5}},
    ),
    "m_estimate": (
        category_encoders.MEstimateEncoder(m=3.5),
        {"method": "target_mean", "target": "amount", "smoothing": 3.5},
    ),
    "woe": (
        category_encoders.WOEEncoder(),
        {"method": "target_mean", "target": "won", "statistic": "woe", "smoothing": "laplace"},
    ),
    "leave_one_out": (category_encoders.LeaveOneOutEncoder(), {"method": "leave_one_out", "target": "amount"}),
    "counts": (category_encoders.CountEncoder(handle_unknown=0), {"method": "count", "unseen": 0}),
    "shares": (
        category_encoders.CountEncoder(normalize=True, handle_unknown=0),
        {"method": "count", "scale": "total", "unseen": 0},
    ),
}
PEERS = SCIKIT_LEARN | CATEGORY_ENCODERS
ENTRIES = {name: entry | {"columns": FEATURES, "suffix": name} for name, (_, entry) in PEERS.items()}
SPEC = {"row_id": "id", "encoders": list(ENTRIES.values())}


def assert_equals_peer(result, name, theirs):
    ours = pd.DataFrame(result.sorted("id"))[reference.output_names({"encoders": [ENTRIES[name]]})]
    np.testing.assert_allclose(ours.to_numpy(float), np.asarray(theirs), rtol=0, atol=1e-9, equal_nan=False)


@pytest.mark.parametrize("name", PEERS)
@given(model=macro("fit_transform", TRAIN_TABLE, SPEC))
def test_training_rows(built, model, name):
    peer, entry = PEERS[name]
    assert_equals_peer(built[model], name, peer.fit_transform(TRAIN[FEATURES], TRAIN[entry.get("target", "won")]))


@pytest.mark.parametrize("name", PEERS)
@given(model=macro("transform", TEST_TABLE, SPEC, fitted=macro("fit", TRAIN_TABLE, SPEC)))
def test_test_rows(built, model, name):
    peer, entry = PEERS[name]
    peer.fit(TRAIN[FEATURES], TRAIN[entry.get("target", "won")])
    assert_equals_peer(built[model], name, peer.transform(TEST[FEATURES]))
