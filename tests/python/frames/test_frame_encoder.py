"""What `FrameEncoder` learns from, keeps and returns."""

import datetime as dt
import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from dbt_encoders import Encoder, FrameEncoder, SpecError
from dbt_encoders.runner import runner

pytestmark = pytest.mark.duckdb_only

MEAN = {"encoders": [{"method": "target_mean", "columns": ["city"], "suffix": "rate"}]}
OTHERS = {"encoders": [{"method": "leave_one_out", "columns": ["city"], "suffix": "rate"}]}
FOLDS = {"encoders": [{"method": "out_of_fold", "columns": ["city"], "suffix": "rate", "smoothing": 0}]}
PAST = {"time": "at", "encoders": [{"method": "history", "columns": ["city"]}]}

X = pd.DataFrame({"city": ["Oslo", "Oslo", "Oslo", "Rome", "Rome"], "age": [30, 40, 50, 60, 70]})
Y = [1, 0, 1, 0, 0]
NEW = pd.DataFrame({"city": ["Rome", "Lima", "Oslo"], "age": [1, 2, 3]})


def rates(frame):
    return pytest.approx(list(frame["city_rate"]))


def test_training_rows_do_not_see_themselves_and_new_rows_see_all():
    encoder = FrameEncoder(OTHERS)
    trained = encoder.fit_transform(X, Y)
    assert list(trained) == list(encoder.get_feature_names_out()) == ["age", "city_rate"]
    assert rates(trained) == [0.5, 1, 0.5, 0, 0]
    assert rates(encoder.transform(NEW)) == [0, 0.4, 2 / 3]


def test_a_long_frame_is_summed_once_and_gets_the_same_values(monkeypatch):
    monkeypatch.setattr(runner, "ROWS_TO_SUM_ONCE", len(X))
    monkeypatch.setattr(runner.Runner, "fit_sql", None)
    encoder = FrameEncoder({"encoders": [*OTHERS["encoders"], {"method": "count", "columns": ["city"], "suffix": "n"}]})
    trained = encoder.fit_transform(X, Y)
    assert rates(trained) == [0.5, 1, 0.5, 0, 0]
    assert list(trained["city_n"]) == [3, 3, 3, 2, 2]
    assert rates(encoder.transform(NEW)) == [0, 0.4, 2 / 3]


def test_a_long_frame_with_a_past_is_summed_for_each_verb(monkeypatch):
    monkeypatch.setattr(runner, "ROWS_TO_SUM_ONCE", len(X))
    trained = FrameEncoder(PAST).fit_transform(X.assign(at=range(5)))
    assert list(trained["city_history_count"]) == [0, 1, 2, 0, 1]


@pytest.mark.parametrize(
    ("y", "settings", "expected"),
    [
        ([True, False, True, False, False], {}, {"city_rate": 2 / 3}),
        ([5.0, 0, 1, 2, 2], {}, {"city_rate": 2}),
        ([1, None, 0, 0, np.nan], {}, {"city_rate": 0.5}),
        (np.array([Y]).T, {}, {"city_rate": 2 / 3}),
        (["yes", "no", "yes", "no", "no"], {"positive": "yes"}, {"city_rate": 2 / 3}),
        (pd.Categorical(["a", "b", "a", "b", "b"], ["b", "a", "z"]), {"positive": "b"}, {"city_rate": 1 / 3}),
        (list("abacc"), {"classes": list("abc")}, {"city_rate_a": 2 / 3, "city_rate_b": 1 / 3, "city_rate_c": 0}),
        (pd.Categorical([7, 9, 7, 9, 9]), {"positive": 9}, {"city_rate": 1 / 3}),
        (
            pd.Series([1, 2, 1, 3, 3], dtype="category"),
            {"classes": [1, 2, 3]},
            {"city_rate_1": 2 / 3, "city_rate_2": 1 / 3, "city_rate_3": 0},
        ),
    ],
)
def test_kinds_of_y(y, settings, expected):
    encoder = FrameEncoder(MEAN, keep="none").fit(X, y)
    assert encoder.spec_ == MEAN | {"target": "target"} | settings
    assert encoder.transform(NEW).iloc[2].to_dict() == pytest.approx(expected)


def test_a_few_integers_are_classes_and_keep_their_mean():
    y, spread = [5, -1, 5, 2, 2], MEAN["encoders"][0] | {"statistic": "std", "suffix": "spread"}
    encoder = FrameEncoder({"encoders": [*MEAN["encoders"], spread]}, keep="none").fit(X, y)
    found = encoder.transform(NEW)
    assert list(found.iloc[2])[:4] == pytest.approx([3, 1 / 3, 0, 2 / 3])
    assert [list(found)[at] for at in (0, 3, 4)] == ["city_rate", "city_rate_5", "city_spread"]
    pd.testing.assert_frame_equal(FrameEncoder(encoder.spec_, keep="none").fit(X, y).transform(NEW), found)
    assert list(FrameEncoder(MEAN | {"target": "y"}, keep="none").fit_transform(X, y)) == ["city_rate"]
    assert list(FrameEncoder(MEAN, keep="none").fit_transform(X.iloc[[0] * 21], range(21))) == ["city_rate"]


@pytest.mark.parametrize("kind", ["int64", "category"])
def test_a_proposal_sees_classes_whose_mean_says_nothing(kind):
    city = np.arange(600) % 30
    y = pd.Series(np.where(city % 2, 1, np.arange(600) // 30 % 2 * 2), dtype=kind)
    found = FrameEncoder().fit_transform(pd.DataFrame({"city": [f"c{each}" for each in city]}), y)
    assert np.corrcoef(found["city_mean_1"], city % 2)[0, 1] > 0.95
    assert ("city_mean" in found) == (kind == "int64")


def test_of_too_many_classes_the_commonest_get_outputs():
    y = [f"c{n}" for n in range(501)] + [f"c{n}" for n in range(100, 120)]
    encoder = FrameEncoder(MEAN).fit(X.iloc[[0] * len(y)], y)
    assert encoder.spec_["classes"] == y[-20:]


def test_the_target_is_never_kept():
    labelled = X.assign(churned=Y)
    for keep, kept in {"numbers": ["age"], "all": ["city", "age"], "none": []}.items():
        by_name = FrameEncoder(OTHERS | {"target": "churned"}, keep=keep).fit_transform(labelled)
        by_series = FrameEncoder(OTHERS, keep=keep).fit_transform(labelled, labelled["churned"])
        assert list(by_name) == [*kept, "city_rate"]
        pd.testing.assert_frame_equal(by_name, by_series)


def test_numbers_that_play_a_part_are_not_kept():
    spec = {
        "row_id": "id",
        "weight": "w",
        "time": "at",
        "derive": {"band": {"from": "age", "bins": [45]}},
        "encoders": [{"method": "out_of_fold", "columns": ["zip", "band"], "fold_column": "fold", "suffix": "r"}],
    }
    frame = X.assign(id=range(5), w=1, at=range(5), zip=7, fold=[0, 1, 0, 1, 0], flag=True, day=pd.Timestamp(0))
    assert list(FrameEncoder(spec).fit_transform(frame, Y)) == ["age", "flag", "zip_r", "band_r"]


def test_sample_weight_is_the_weight():
    encoder = FrameEncoder(MEAN).fit(X, Y, sample_weight=[1, 6, 1, 1, 1])
    assert rates(encoder.transform(NEW)) == [0, 0.2, 0.25]
    assert encoder.spec_["weight"] == "weight"


@pytest.fixture(scope="module")
def noise():
    random = np.random.default_rng(0)
    return pd.DataFrame({"city": random.integers(0, 1000, 3000).astype(str)}), random.normal(size=3000)


def test_a_position_from_1_is_the_id(noise):
    frame, y = noise
    numbered = frame.assign(id=range(1, len(frame) + 1))
    encoder = FrameEncoder(FOLDS)
    assert rates(encoder.fit_transform(frame, y)) == list(
        FrameEncoder(FOLDS | {"row_id": "id"}).fit_transform(numbered, y)["city_rate"]
    )
    assert encoder.spec_ == FOLDS | {"target": "target", "row_id": "row_id"}


def test_noise_is_never_learned(noise):
    frame, y = noise
    fitted = FrameEncoder(FOLDS).fit(frame, y)
    trained = FrameEncoder(FOLDS).fit_transform(frame, y)
    assert abs(np.corrcoef(trained["city_rate"], y)[0, 1]) < 0.06
    for again in (fitted, pickle.loads(pickle.dumps(fitted))):
        assert rates(again.transform(frame.astype("category").assign(more=1))) == list(trained["city_rate"])
    # The check can fail: where a row does see itself, the noise is learned.
    assert np.corrcoef(FrameEncoder(MEAN).fit_transform(frame, y)["city_rate"], y)[0, 1] > 0.4


def test_the_same_customers_a_month_on_are_new_rows():
    encoder, served = FrameEncoder(OTHERS | {"target": "y"}).fit(X.assign(y=Y)), [2 / 3] * 3 + [0] * 2
    assert rates(encoder.transform(X)) == rates(encoder.transform(X.assign(y=Y))).expected == [0.5, 1, 0.5, 0, 0]
    assert rates(encoder.transform(X.assign(age=X["age"] + 1))) == served
    assert rates(encoder.transform(X.assign(y=[0, 1, 1, 1, 1]))) == served


def test_a_later_change_to_y_does_not_reach_the_fit():
    y = np.array(Y, dtype=float)
    encoder = FrameEncoder(OTHERS).fit(X, y)
    y[:] = 9
    assert rates(encoder.transform(X)) == [0.5, 1, 0.5, 0, 0]


DAYS = pd.date_range("2025-01-01", periods=6)


@pytest.mark.parametrize(
    ("times", "as_of"),
    [
        ([1, 2, 3, 4, 5, 6], 6),
        (DAYS.date, dt.date(2025, 1, 6)),
        (DAYS, dt.datetime(2025, 1, 5, 0, 0, 0, 1)),
        (DAYS.tz_localize("Europe/Oslo"), dt.datetime(2025, 1, 4, 23, 0, 0, 1)),
    ],
)
def test_the_fit_stands_just_after_the_training_rows(times, as_of):
    encoder = FrameEncoder(PAST).fit(X.assign(at=times[:5]))
    assert encoder.as_of_ == as_of
    assert list(encoder.transform(NEW.assign(at=times[5]))["city_history_count"]) == [2, 0, 3]
    with pytest.raises(ValueError, match=r"'at' is .* before the fit's as_of"):
        encoder.transform(NEW.assign(at=times[4]))


@pytest.mark.parametrize("copies", [1, 200])
def test_allow_leak_takes_rows_from_before_the_fit(copies):
    encoder, early = FrameEncoder(PAST).fit(X.assign(at=DAYS[:5])), NEW.assign(at=DAYS[0])
    with pytest.raises(ValueError, match="before_fit"):
        encoder.explain(early.iloc[0])
    encoder.set_params(allow_leak=True)
    assert list(encoder.transform(pd.concat([early] * copies))["city_history_count"]) == [2, 0, 3] * copies
    assert encoder.explain(early.iloc[0])["city_history_count"]["value"] == 2


@pytest.mark.parametrize("as_of", ["2025-01-03", dt.date(2025, 1, 3), DAYS[2], np.datetime64("2025-01-03", "ns")])
def test_as_of(as_of):
    encoder = FrameEncoder(PAST, as_of=as_of).fit(X.assign(at=DAYS[:5]))
    assert list(encoder.transform(NEW.assign(at=DAYS[2]))["city_history_count"]) == [0, 0, 2]


def test_export_mapping_report_and_drift(tmp_path):
    encoder = FrameEncoder(OTHERS).fit(X, Y)
    encoder.export(tmp_path / "it's.jsonl")
    assert Encoder.load(tmp_path / "it's.jsonl").transform({"city": "Oslo"}) == {"city_rate": 2 / 3}
    assert list(encoder.mapping()["value"]) == pytest.approx([2 / 3, 0, 0.4])
    assert list(encoder.report(pd.concat([X] * 10), Y * 10)["encoding"]) == ["city_rate"]
    assert list(encoder.drift(NEW)["unseen_share"]) == pytest.approx([1 / 3])


@pytest.mark.parametrize(
    ("encoder", "y", "error", "message"),
    [
        (FrameEncoder({"encoders": [{"method": "cuont", "columns": ["city"]}]}), Y, SpecError, "cuont"),
        (FrameEncoder(["city"]), Y, SpecError, "must be a dict"),
        (FrameEncoder(MEAN), None, ValueError, "requires y"),
        (FrameEncoder(MEAN), Y[:3], ValueError, "X has 5 rows, but y has 3"),
        (FrameEncoder(MEAN), np.ones((5, 2)), ValueError, "y must be one column"),
        (FrameEncoder(MEAN), [np.inf] * 5, ValueError, "^dbt_encoders: the target target is infinite"),
        (FrameEncoder(MEAN, keep="some"), Y, ValueError, "keep must be one of"),
        (FrameEncoder(MEAN, as_of="soon"), Y, ValueError, "as_of must be"),
        (FrameEncoder(PAST), Y, ValueError, "no column 'at'"),
    ],
)
def test_wrong_input(encoder, y, error, message):
    with pytest.raises(error, match=message):
        encoder.fit(X, y)


def test_events_are_always_read():
    orders = pd.DataFrame({"town": ["Oslo", "Oslo", "Rome"], "at": DAYS[[0, 3, 1]]})
    spec = PAST | {"events": {"orders": {"keys": {"city": "town"}}}}
    spec["encoders"] = [{"method": "history", "events": "orders", "columns": ["city"]}]
    encoder = FrameEncoder(spec, keep="none", events={"orders": orders})
    assert list(encoder.fit_transform(X.assign(at=DAYS[:5]))["city_orders_count"]) == [0, 1, 1, 1, 1]
    assert list(encoder.transform(NEW.assign(at=DAYS[[1, 5, 4]]))["city_orders_count"]) == [0, 0, 2]
    with pytest.raises(ValueError, match=r"events\['orders'\] has no column 'town'"):
        encoder.set_params(events={"orders": orders[["at"]]}).transform(NEW.assign(at=DAYS[5]))


def test_a_pickle_holds_only_what_the_spec_reads_of_events():
    orders = pd.DataFrame({"city": ["Oslo", "Rome"], "at": DAYS[:2], "note": ["secret", "secret"]})
    spec = PAST | {
        "events": {"orders": {}},
        "encoders": [{"method": "history", "events": "orders", "columns": ["city"]}],
    }
    encoder = FrameEncoder(spec, events={"orders": orders}).fit(X.assign(at=DAYS[:5]))
    again = pickle.loads(pickle.dumps(encoder))
    assert (again.events["orders"].column_names, encoder.events["orders"] is orders) == (["city", "at"], True)
    assert list(again.transform(NEW.assign(at=DAYS[5]))["city_orders_count"]) == [1, 0, 1]


def test_later_events_do_not_move_the_fit_past_the_rows_to_validate():
    orders = pd.DataFrame({"city": ["Oslo", "Oslo"], "at": DAYS[[0, 5]]})
    of_orders = {"method": "history", "events": "orders", "columns": ["city"]}
    spec = PAST | {"events": {"orders": {}}, "encoders": [*PAST["encoders"], of_orders]}
    encoder = FrameEncoder(spec, keep="none", events={"orders": orders}).fit(X[:3].assign(at=DAYS[:3]))
    assert encoder.transform(NEW[2:].assign(at=DAYS[3])).to_numpy().tolist() == [[3, 1]]
    assert encoder.set_params(spec=spec | {"encoders": [of_orders]}).fit(X.assign(at=DAYS[0])).as_of_ > DAYS[5]


def test_rows_after_every_event_get_a_fit_that_has_seen_them_all_as_the_export_has(tmp_path):
    orders = pd.DataFrame({"city": ["Oslo", "Oslo"], "at": DAYS[[0, 4]]})
    recent = {"method": "history", "columns": ["city"], "statistics": ["since_first"]}
    of_orders = {"method": "history", "events": "orders", "columns": ["city"]}
    spec = {"time": "at", "events": {"orders": {}}, "encoders": [recent, of_orders]}
    encoder = FrameEncoder(spec, keep="none", events={"orders": orders}).fit(X[:3].assign(at=DAYS[:3]))
    rows, day = pd.DataFrame({"city": "Oslo", "at": DAYS[[5, 3]]}), 86400
    for each in (encoder, pickle.loads(pickle.dumps(encoder))):
        assert each.transform(rows).to_numpy() == pytest.approx(np.array([[4 * day, 2], [2 * day, 1]]))
        each.export(tmp_path / "export.jsonl")
        assert Encoder.load(tmp_path / "export.jsonl").vector({"city": "Oslo"}) == pytest.approx([4 * day, 2])


def test_plot_draws_each_level():
    ax = FrameEncoder(MEAN).fit(X, Y).plot("city_rate", Figure().subplots())
    assert [label.get_text() for label in ax.get_xticklabels()] == ["Rome", "Oslo"]
    assert list(ax.lines[0].get_ydata()) == pytest.approx([0, 2 / 3])


def test_a_second_fit_compiles_nothing(monkeypatch):
    FrameEncoder(FOLDS).fit_transform(X, Y)
    monkeypatch.setattr(runner, "macros", None)
    assert len(FrameEncoder(FOLDS).fit_transform(pd.concat([X, X]), Y * 2)) == 10


@pytest.mark.parametrize("text", ["%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S+00:00"])
def test_iso_text_is_read_as_times(text):
    typed = pd.DataFrame({"at": pd.date_range("2025-01-01", periods=100), "city": ["a", "b"] * 50})
    written, y = typed.assign(at=typed["at"].dt.strftime(text)), typed["at"].dt.dayofweek > 4
    encoder = FrameEncoder().fit(written, y)
    assert encoder.spec_ == FrameEncoder().fit(typed, y).spec_
    assert list(encoder.transform(written[:3])["at_weekday_number"]) == [3, 4, 5]
