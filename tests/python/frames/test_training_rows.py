"""Training rows get their held-out values wherever they stand, and new rows never do."""

import functools
import pickle

import numpy as np
import pandas as pd
import pytest
import reference
from sklearn.compose import ColumnTransformer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from dbt_encoders import FrameEncoder

pytestmark = pytest.mark.duckdb_only

FOLDS = {"encoders": [{"method": "out_of_fold", "columns": ["user"], "suffix": "rate"}]}


def table(seed, size=600, **levels):
    random = np.random.default_rng(seed)
    columns = {name: random.integers(0, count, size).astype(str) for name, count in levels.items()}
    return pd.DataFrame(columns or {"user": random.integers(0, 200, size).astype(str), "x": random.normal(size=size)})


def noise(size=600):
    return np.random.default_rng(9).integers(0, 2, size)


X, NEW, Y = table(0), table(1), noise()


def reopened(encoder):
    return pickle.loads(pickle.dumps(encoder))


def served(encoder, frame):
    """By way of the export, which knows no training row."""
    return [encoder.explain(row)["user_rate"]["value"] for row in frame.to_dict("records")]


def rates(encoder, frame):
    return pytest.approx(list(encoder.transform(frame)["user_rate"]))


@functools.cache
def fitted():
    encoder = FrameEncoder(FOLDS)
    return encoder.fit_transform(X, Y)["user_rate"], reopened(encoder)


WAYS = {
    "whole": lambda frame: frame,
    "one": lambda frame: frame[7:8],
    "ten": lambda frame: frame[20:30],
    "shuffled": lambda frame: frame.sample(frac=1, random_state=0),
    "labelled_part": lambda frame: frame.assign(target=Y)[:400],
    "repeated": lambda frame: frame.iloc[[3, 3, 5]],
    "other_types": lambda frame: frame.astype({"user": "category", "x": "float32"})[["x", "user"]][:50],
    "one_cell_changed": lambda frame: frame.assign(x=[0, *frame["x"][1:]]),
    "rounded": lambda frame: frame.round(1),
    "column_permuted": lambda frame: frame.assign(x=frame["x"].to_numpy()[::-1]),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_a_training_row_gets_what_fit_transform_gave_it(way):
    trained, encoder = fitted()
    assert rates(encoder, way(X)) == list(trained[way(X).index])


def test_old_and_new_rows_together():
    trained, encoder = fitted()
    assert rates(encoder, pd.concat([NEW[:200], X[:200]])) == served(encoder, NEW[:200]) + list(trained[:200])
    assert rates(encoder, NEW) == served(encoder, NEW)
    assert roc_auc_score(Y, served(encoder, X)) > 0.7 > 0.56 > roc_auc_score(Y, trained)


def test_allow_leak_gives_every_row_the_served_value():
    encoder = reopened(fitted()[1]).set_params(allow_leak=True)
    assert rates(encoder, X.assign(target=Y)) == served(encoder, X)


def test_permuting_noise_does_not_change_the_score():
    model = make_pipeline(FrameEncoder(FOLDS), LinearRegression()).fit(X, Y)
    assert np.abs(permutation_importance(model, X, Y, n_repeats=1, random_state=0).importances).max() < 0.02


def test_a_row_keeps_its_fold_whatever_its_level_now_is():
    frame = X.assign(fold=np.arange(600) % 3)
    spec = {"encoders": [FOLDS["encoders"][0] | {"fold_column": "fold", "smoothing": 2}]}
    edited, rows = frame.assign(user=frame["user"].to_numpy()[::-1]), frame.assign(y=Y)
    expected = []
    for user, fold in zip(edited["user"], edited["fold"], strict=True):
        seen = rows[rows["fold"] != fold]
        own = seen["y"][seen["user"] == user]
        expected.append((own.sum() + 2 * seen["y"].mean()) / (len(own) + 2))
    assert rates(FrameEncoder(spec).fit(frame, Y), edited) == expected


ENTRY = {"method": "out_of_fold", "columns": ["user", ["user", "band"]]}
SPECS = {
    "pools_and_counts": [
        ENTRY | {"min_count": 3, "unseen": -1, "nulls": "keep"},
        {"method": "count", "columns": ["user", "word"], "include_self": False},
        {"method": "target_mean", "columns": ["band"]},
    ],
    "two_kinds_of_fold": [
        ENTRY | {"folds": 2, "statistic": "std"},
        {"method": "out_of_fold", "columns": ["word"], "folds": 3, "group_by": "note", "suffix": "by_note"},
    ],
    "a_class_in_one_fold": [ENTRY | {"target": "label", "classes": ["rare", "usual"], "folds": 2}],
}


@pytest.mark.parametrize("encoders", SPECS.values(), ids=SPECS)
def test_other_options_against_the_reference(encoders):
    frame = X[:150].assign(id=range(150), y=Y[:150], note=X["user"].str[:1] + " " + X["user"].str[-1:])
    frame = frame.assign(user=frame["user"].str[:2].where(frame["id"] % 9 > 0), label=["rare"] + ["usual"] * 149)
    derive = {"band": {"from": "x", "bins": {"quantiles": 3}}, "word": {"from": "note", "tokens": "words"}}
    spec = {"target": "y", "row_id": "id", "derive": derive, "encoders": encoders}
    expected = reference.fit_transform(frame.astype(object).where(frame.notna(), None).to_dict("records"), spec)
    encoder = reopened(FrameEncoder(spec, keep="none").fit(frame))
    found = encoder.transform(frame[:60].drop(columns="y"))
    np.testing.assert_allclose(found, pd.DataFrame(expected)[list(found)][:60].astype(float), atol=1e-9)


def test_leave_one_out_hides_the_target_of_a_part_too():
    encoder = FrameEncoder({"encoders": [FOLDS["encoders"][0] | {"method": "leave_one_out"}]})
    trained = encoder.fit_transform(X, Y)["user_rate"]
    assert rates(reopened(encoder), X.round(2)) == list(trained)
    assert roc_auc_score(Y[1:], encoder.transform(X[1:].assign(target=Y[1:]))["user_rate"]) < 0.56


@pytest.mark.parametrize("levels", [{"user": 5}, {"user": 300}, {"user": 2000}, {"user": 100, "device": 3}])
def test_rows_that_are_equal_by_chance_are_new(levels):
    encoder = FrameEncoder(FOLDS).fit(table(0, **levels), Y)
    for new in (table(1, **levels), table(0, **levels)[:20]):
        assert rates(encoder, new) == served(encoder, new)


def test_sorted_rows_of_the_same_length_are_new():
    old, new = (table(seed, user=5).sort_values("user") for seed in (0, 1))
    encoder = FrameEncoder(FOLDS).fit(old, Y)
    assert rates(encoder, new) == served(encoder, new)


def test_the_same_customers_a_month_on_are_new():
    old = X.assign(day=pd.Timestamp("2025-01-01"), a=NEW["x"])
    encoder = FrameEncoder(FOLDS).fit(old, Y)
    for new in (old.assign(day=pd.Timestamp("2025-02-01")), old.assign(x=old["x"] + 0.01, a=old["a"] * 1.01)):
        assert rates(encoder, new) == served(encoder, new)


def test_new_rows_of_known_users_where_only_the_user_is_passed():
    both = ColumnTransformer([("ours", FrameEncoder(FOLDS), ["user"])]).fit(X, Y)
    new = NEW.assign(user=X["user"].sample(600, replace=True, random_state=0).to_numpy())
    assert list(both.transform(new)[:, 0]) == pytest.approx(served(both.named_transformers_["ours"], new))


def test_a_column_that_is_not_read_may_be_left_out():
    encoder = FrameEncoder(FOLDS)
    trained = encoder.fit_transform(X.assign(note=NEW["user"]), Y)
    assert rates(encoder, X[:9]) == list(trained["user_rate"][:9])


def test_another_order_of_rows_that_cannot_be_told_apart_is_pointed_out():
    with pytest.warns(UserWarning, match="training rows in another order"):
        FrameEncoder(FOLDS).fit(X[["user"]], Y).transform(X[["user"]][::-1])


def test_a_later_change_to_the_input_does_not_reach_the_folds():
    y = Y.astype(float)
    encoder = FrameEncoder(FOLDS).fit(X, y)
    y[:] = 9
    assert rates(encoder, X[:9]) == list(fitted()[0][:9])


def test_a_pickle_holds_no_target_and_little_for_each_row():
    def size(rows):
        frame = table(0, rows, user=20, note=10**9).assign(x=np.arange(rows))
        return len(pickle.dumps(FrameEncoder(FOLDS).fit(frame, np.random.default_rng(0).normal(size=rows))))

    assert size(22_000) - size(2000) < 16 * 20_000


RANDOM = np.random.default_rng(3)
RARE = (RANDOM.random(600) < 0.2).astype(int)
RESAMPLED = {
    "oversampled": np.r_[np.arange(600), np.repeat(np.flatnonzero(RARE), 3)],
    "bootstrap": RANDOM.integers(0, 600, 600),
}


@pytest.mark.parametrize("taken", RESAMPLED.values(), ids=RESAMPLED)
@pytest.mark.parametrize(
    ("frame", "y"),
    [(X, RARE), (table(0, user=200, shop=300), RARE), (X[["user"]], NEW["x"].to_numpy())],
    ids=["measured", "two_ids", "told_by_the_target"],
)
def test_copies_share_a_fold(taken, frame, y):
    firsts = {}
    ids = [firsts.setdefault(row, position) for position, row in enumerate(taken, 1)]
    expected = FrameEncoder(FOLDS | {"row_id": "id"}).fit_transform(frame.iloc[taken].assign(id=ids), y[taken])
    found = FrameEncoder(FOLDS).fit_transform(frame.iloc[taken], y[taken])
    assert np.corrcoef(found["user_rate"], expected["user_rate"])[0, 1] > 0.97
    assert (found["user_rate"].groupby(taken).nunique() == 1).all()


def test_a_proposal_is_not_misled_by_copies():
    frame, taken = table(0, user=200, shop=100).astype("category").assign(x=X["x"]), RESAMPLED["oversampled"]
    plain, oversampled = (FrameEncoder().fit(frame.iloc[rows], RARE[rows]) for rows in (slice(None), taken))
    without_counts = [name for name in plain.get_feature_names_out() if not name.endswith("_count")]
    assert list(oversampled.get_feature_names_out()) == without_counts != list(plain.get_feature_names_out())


SMALL = table(0, user=4, device=3)
USERS = X[["user"]].assign(town=X["user"].str[:2], age=X["user"].astype(int) * 0.37)


@pytest.mark.parametrize(
    ("frame", "y"),
    [
        (SMALL, Y),
        (SMALL, (SMALL["user"] < "2").to_numpy()),
        (X[["user"]], X["user"].astype(int).to_numpy() % 2),
        (USERS, RARE),
        (USERS, (X["user"].astype(int).to_numpy() % 2) ^ (RANDOM.random(600) < 0.1)),
    ],
    ids=["noise", "decided_by_the_columns", "one_column", "a_users_attributes", "strong_signal"],
)
def test_rows_that_are_equal_by_chance_do_not(frame, y):
    expected = FrameEncoder(FOLDS | {"row_id": "id"}).fit_transform(frame.assign(id=range(1, 601)), y)
    assert list(FrameEncoder(FOLDS).fit_transform(frame, y)["user_rate"]) == pytest.approx(list(expected["user_rate"]))
