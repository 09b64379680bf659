"""Which fit a table holds, how old it may be, and where a served value comes from."""

from datetime import UTC, date, datetime

import pytest
from harness import Model, Table, macro
from harness.cases import CROSS, each, spec_of
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, numbered, small_spec
from harness.random_tables import scoring_table, training_table
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served

from dbt_encoders import Encoder, ExportError, RowError

COLUMNS = {"x": "text", "day": "date", "y": "double"}
ROWS = [("a", date(2024, 3, 1), 0.1), ("a", date(2024, 3, 2), 0.7), ("b", date(2024, 3, 2), 0.2)]
ENCODERS = {"mean": {"method": "out_of_fold", "smoothing": 1}, "h": {"method": "history"}}
SPEC = small_spec(COLUMNS, ENCODERS, time="day", max_age={"days": 2})
AS_OF = "date '2024-03-03'"


def fit(rows=ROWS, as_of=AS_OF):
    return macro("fit", numbered(COLUMNS, rows), SPEC, as_of=as_of)


SERVED = Served(SPEC, fit())
OTHER = fit([*ROWS[:2], ("b", date(2024, 3, 2), 0.2001)])


def info(built, fitted):
    [row] = built[macro("fit_info", fitted)].rows
    return row


@EVERY_ENGINE
def test_a_fit_and_its_export_say_which_they_are(built):
    found, encoder = info(built, SERVED.fitted), SERVED.encoder(built)
    assert (found["as_of"], found["train_rows"]) == (date(2024, 3, 3), 3)
    assert {name: getattr(encoder, name) for name in found} == found
    assert (encoder.inputs, encoder.outputs) == (["day", "x"], ["x_mean", "x_h_count"])


@QUICK_ENGINES
def test_the_id_is_equal_for_equal_fits_alone(built):
    summed = macro("fit_from_summary", macro("summarize", numbered(COLUMNS, ROWS), SPEC, "day"), SPEC, as_of=AS_OF)
    same, others = [SERVED.fitted, fit(ROWS[::-1]), summed], [OTHER, fit(as_of="date '2024-03-04'"), fit(ROWS * 2)]
    assert len({info(built, each)["fit_id"] for each in same}) == 1
    assert len({info(built, each)["fit_id"] for each in same + others}) == 4


@pytest.mark.duckdb_only
def test_an_export_with_rows_of_two_fits_does_not_load(built):
    one, other = (built[macro("export", fitted, SPEC)].rows for fitted in (SERVED.fitted, OTHER))
    mixed = [row for row in one if row["level_key"] != "b|"] + [row for row in other if row["level_key"] == "b|"]
    with pytest.raises(ExportError, match="mixes rows of two fits"):
        Encoder.from_rows(mixed)


def asked(kind, value):
    return Table({"id": "integer", "x": "text", "day": kind}, [(0, "a", value)])


@QUICK_ENGINES
def test_a_fit_serves_up_to_its_max_age(built):
    assert SERVED.scores(built, asked("timestamp", datetime(2024, 3, 5)))["x_h_count"] == [2]


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("day", "words"),
    [
        (datetime(2024, 3, 5, 0, 0, 1), "stale"),
        (datetime(2024, 3, 5, 0, 0, 1, tzinfo=UTC), "stale"),
        (date(2024, 3, 6), "stale"),
        (None, "needs a date"),
        ("2024-03-06", "stale"),
        ("3/4/2024", "needs a date"),
    ],
)
def test_encoder_refuses_a_late_or_unknown_time(built, day, words):
    with pytest.raises(RowError, match=words):
        SERVED.encoder(built).transform({"x": "a", "day": day})


MIXED = Model(
    f"select * from {SERVED.fitted} where coalesce(level_key, '') <> 'b|' "
    f"union all select * from {OTHER} where level_key = 'b|'"
)
AGELESS = Served(SPEC, macro("fit", numbered(COLUMNS, ROWS), small_spec(COLUMNS, ENCODERS, time="day")))
NEXT_DAY = asked("date", date(2024, 3, 4))


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data(
            "stale", SERVED.transform(asked("date", date(2024, 3, 6)), allow_leak=True), "stale", everywhere=True
        ),
        wrong_data("no_time", SERVED.transform(numbered({"x": "text"}, ["a"])), "max_age", "day"),
        wrong_data("null_time", SERVED.transform(asked("date", None)), "max_age", "day"),
        wrong_data("numeric_time", SERVED.transform(asked("integer", 1)), "max_age", "plain numbers"),
        wrong_data("fit_without_as_of", AGELESS.transform(NEXT_DAY), "max_age", "as_of"),
        wrong_data("two_fits", Served(SPEC, MIXED).transform(NEXT_DAY), "mixes two fits"),
        wrong_data("info_of_two_fits", macro("fit_info", MIXED), "mixes two fits"),
        wrong_call("max_age_without_as_of", fit(as_of=None), "max_age", "as_of"),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)


@pytest.mark.duckdb_only
def test_the_parts_of_an_explanation_give_its_value(built):
    entries = [*each("out_of_fold", ["alike"], min_count=3), *each("target_mean", [CROSS], nulls="keep")]
    entries += [
        {"method": "target_mean", "columns": ["alike"], "parent": ["head", "flag"]},
        {"method": "past_only", "columns": ["whole"], "time": "tick", "delay": 0, "half_life": 4},
        {"method": "out_of_fold", "columns": ["piece"], "aggregate": ["max"]},
    ]
    spec = spec_of(*entries, weight="copies", derive={"piece": {"from": "tail", "tokens": {"delimiter": "|"}}})
    encoder, rules, checked = Served.of(training_table(7), spec, 30).encoder(built), set(), 0
    for row in scoring_table(7).rows:
        explained = encoder.explain(row)
        assert {name: part["value"] for name, part in explained.items()} == encoder.transform(row)
        for part in (part for whole in explained.values() for part in whole.get("tokens", [whole])):
            rules.add(part["rule"])
            if "prior" in part:
                n, mean, prior, m = (part[name] for name in ("n", "mean", "prior", "m"))
                assert part["value"] == pytest.approx(prior if not n or m is None else (n * mean + m * prior) / (n + m))
                checked += 1
    assert (rules, checked > 300) == ({"own", "pooled", "parent", "unseen", "null"}, True)


@QUICK_ENGINES
def test_mapping_ends_with_each_level_s_rows_and_mean(built):
    rows = built[macro("mapping", SERVED.fitted, SPEC)]
    assert rows.columns[-2:] == ["n", "mean"]
    found = {row["level"]: (row["n"], row["mean"]) for row in rows.rows if row["encoding"] == "x_mean"}
    assert found == {"a": (2, pytest.approx(0.4)), "b": (1, 0.2), None: (0, None)}


@pytest.mark.duckdb_only
def test_encoder_says_what_it_takes(built):
    import pandas as pd

    encoder, row = SERVED.encoder(built), NEXT_DAY.rows[0]
    assert encoder.transform_many([row, row]) == [encoder.transform(row)] * 2
    for given, words in [([row], "transform_many a list"), (pd.DataFrame([row]), "records")]:
        with pytest.raises(RowError, match=words):
            encoder.transform(given)
    with pytest.raises(RowError, match=r"Row 1: .* no column 'x'"):
        encoder.transform_many([row, {"day": row["day"]}])
