"""`FrameEncoder` among scikit-learn's own."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import sklearn
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_html_repr
from sklearn.utils.estimator_checks import parametrize_with_checks

from dbt_encoders import FrameEncoder

pytestmark = pytest.mark.duckdb_only


def spec(method="out_of_fold", column="city", **options):
    return {"encoders": [{"method": method, "columns": [column], "suffix": "rate"} | options]}


EXPECTED_FAILURES = {
    "check_sample_weights_pandas_series": "its frame has a column 0, where every other check's array has x0",
}


@parametrize_with_checks(
    [FrameEncoder(spec("target_mean", "x0", smoothing=1))], expected_failed_checks=lambda _: EXPECTED_FAILURES
)
def test_estimator_checks(estimator, check):
    check(estimator)


RANDOM = np.random.default_rng(0)
CITIES = RANDOM.integers(0, 20, 600)
X = pd.DataFrame({"city": [f"c{city}" for city in CITIES], "age": RANDOM.normal(size=600)})
Y = (RANDOM.random(600) < 0.1 + 0.8 * (CITIES % 2)).astype(int)


def test_cross_validation_and_a_search_in_two_processes():
    model = make_pipeline(FrameEncoder(spec()), LogisticRegression())
    assert cross_val_score(model, X, Y, cv=2).min() > 0.8
    specs = [spec("count"), spec()]
    search = GridSearchCV(model, {"frameencoder__spec": specs}, cv=2, n_jobs=2, error_score="raise").fit(X, Y)
    assert search.best_params_ == {"frameencoder__spec": specs[1]}
    assert "FrameEncoder" in estimator_html_repr(search.best_estimator_)


def test_in_a_column_transformer_with_set_output():
    both = ColumnTransformer([("ours", FrameEncoder(spec()), ["city"])], remainder="passthrough")
    encoded = both.set_output(transform="polars").fit_transform(X, Y)
    assert encoded.columns == list(both.get_feature_names_out()) == ["ours__city_rate", "remainder__age"]
    assert list(encoded["ours__city_rate"]) == pytest.approx(
        list(FrameEncoder(spec()).fit_transform(X, Y)["city_rate"])
    )


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas, pa.RecordBatch.from_pandas])
def test_set_output_keeps_names_and_types(kind):
    encoder = FrameEncoder(spec("count"), keep="all")
    expected = encoder.fit_transform(X)
    with sklearn.config_context(transform_output="polars"):
        assert encoder.fit_transform(kind(X)).equals(pl.from_pandas(expected))
    pd.testing.assert_frame_equal(encoder.set_output(transform="pandas").transform(kind(X)), expected)


def test_sample_weight_is_routed():
    weights = RANDOM.integers(1, 9, 600)
    with sklearn.config_context(enable_metadata_routing=True):
        encoder = FrameEncoder(spec("target_mean")).set_fit_request(sample_weight=True)
        model = make_pipeline(encoder, LogisticRegression().set_fit_request(sample_weight=False))
        model.fit(X, Y, sample_weight=weights)
    expected = np.average(Y[CITIES == 3], weights=weights[CITIES == 3])
    assert model[0].explain({"city": "c3"})["city_rate"]["value"] == pytest.approx(expected)
