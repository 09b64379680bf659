"""`codes: kept`: a refit changes the meaning of no code."""

import json

import pytest
import reference
from harness import ROOT, Model, Table, macro
from harness.agreement import assert_same_rows
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, numbered, small_spec
from harness.refusals import wrong_call, wrong_data
from harness.serving import Served

TEXT = {"x": "text"}
CODES = {
    "label": {"method": "label"},
    "rank": {"method": "labelcount"},
    "top": {"method": "one_hot", "top": 3},
    "n": {"method": "count"},
}
SPEC = small_spec(TEXT, CODES, codes="kept")


def letters(text):
    return numbered(TEXT, list(text))


def nights(spec, *tables):
    previous = False
    for table in tables:
        served = Served.of(letters(table) if isinstance(table, str) else table, spec, previous=previous)
        previous = served.fitted
    return served


# c goes, and a and b arrive. z is never seen.
SECOND = {
    "x_label": [2, 3, 0, 1, -1],
    "x_rank": [4, 3, 1, 0, 2],
    "x_top_0": [0, 0, 0, 1, 0],
    "x_top_1": [0, 0, 1, 0, 0],
    "x_top_2": [0, 1, 0, 0, 0],
    "x_n": [2, 3, 1, 1, 1],
}


@EVERY_ENGINE
def test_old_levels_keep_their_codes_and_new_ones_take_the_next(built):
    assert nights(SPEC, "cdd", "aabbbd").scores(built, letters("abcdz")) == SECOND


@QUICK_ENGINES
def test_a_level_that_returns_has_its_code_and_a_repeated_night_changes_nothing(built):
    scores = nights(SPEC, "cdd", "aabbbd", "aabbbd", "cccc").scores(built, letters("abcdz"))
    assert scores == SECOND | {"x_n": [1, 1, 4, 1, 1]}


@pytest.mark.parametrize(
    "fitted_on", [["cdd", "aabbbd"], pytest.param(["cdd"], marks=QUICK_ENGINES)], ids=["tonight", "earlier"]
)
def test_training_rows_get_the_codes_that_are_served(built, fitted_on):
    rows = built[macro("fit_transform", letters("aabbbd"), SPEC, previous=nights(SPEC, *fitted_on).fitted)]
    assert {name: rows.column(name, "id") for name in SECOND} == {
        name: [values["abcd".index(level)] for level in "aabbbd"] for name, values in SECOND.items()
    }


BLANK = numbered(TEXT, [None] * 3)
LABELS = small_spec(TEXT, {"label": CODES["label"]}, codes="kept")


@EVERY_ENGINE
def test_a_night_of_nulls_alone_gives_a_fit_that_serves_the_old_codes(built):
    assert nights(LABELS, "cdd", BLANK).scores(built, numbered(TEXT, ["c", "d", None, "z"])) == {
        "x_label": [0, 1, 2, -1]
    }


@QUICK_ENGINES
def test_the_codes_and_the_type_outlast_nights_of_nulls(built):
    summed = macro("summarize", BLANK, LABELS, "id")
    from_summary = macro("fit_from_summary", summed, LABELS, previous=nights(LABELS, "cdd").fitted)
    assert Served(LABELS, from_summary).scores(built, letters("cd")) == {"x_label": [0, 1]}
    assert nights(LABELS, "cdd", BLANK, BLANK, "ad").scores(built, letters("cda")) == {"x_label": [0, 1, 3]}
    changed = nights(LABELS, "cdd", BLANK, numbered({"x": "integer"}, [1]))
    assert "another family of type" in built[changed.fitted].error


@QUICK_ENGINES
def test_from_a_summary(built):
    summary = macro("summarize", letters("aabbbd"), SPEC, "id")
    fitted = macro("fit_from_summary", summary, SPEC, previous=nights(SPEC, "cdd").fitted)
    assert Served(SPEC, fitted).scores(built, letters("abcdz")) == SECOND


@QUICK_ENGINES
def test_a_previous_fit_of_another_spec_gives_the_outputs_that_it_shares(built):
    older = Served.of(letters("cdd"), small_spec(TEXT, {"label": {"method": "label"}, "rank": {"method": "label"}}))
    scores = Served.of(letters("aabbbd"), SPEC, previous=older.fitted).scores(built, letters("abcdz"))
    assert (scores["x_label"], scores["x_rank"]) == (SECOND["x_label"], [1, 0, 3, 2, 3])


@QUICK_ENGINES
def test_a_rare_level_that_is_new_joins_the_pool(built):
    spec = small_spec(TEXT, {"label": {"method": "label", "min_count": 2}}, codes="kept")
    assert nights(spec, "ddc", "aabccd").scores(built, letters("abcd")) == {"x_label": [2, 1, 1, 0]}


@QUICK_ENGINES
def test_each_partition_keeps_its_own_codes_and_edges(built):
    columns = {"x": "integer", "shop": "text"}
    derive = {"band": {"from": "x", "bins": {"quantiles": 2}}}
    encoders = {"code": {"method": "label", "columns": ["band", "x"]}}
    spec = small_spec(columns, encoders, codes="kept", partition_by="shop", derive=derive)
    first = numbered(columns, [(1, "old"), (2, "old"), (5, "gone"), (6, "gone")])
    second = numbered(columns, [(0, "old"), (8, "old"), (9, "old"), (9, "old"), (3, "new"), (4, "new")])
    served = nights(spec, first, second, second)
    asked = numbered(columns, [(1, "old"), (2, "old"), (8, "old"), (5, "gone"), (6, "gone"), (4, "new")])
    assert served.scores(built, asked) == {"band_code": [0, 1, 1, 0, 1, 1], "x_code": [0, 1, 3, 0, 1, 1]}
    trained = built[macro("fit_transform", second, spec, previous=served.fitted)]
    assert trained.column("band_code", "id") == [0, 1, 1, 1, 0, 1]


FIRST = nights(SPEC, "cdd").fitted
FRESH = small_spec(TEXT, CODES)


def after(previous, table=None):
    return macro("fit", table or letters("a"), SPEC, previous=previous)


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_call("fit_alone", macro("fit", letters("a"), SPEC), "previous=this"),
        wrong_call("fit_transform_alone", macro("fit_transform", letters("a"), SPEC), "previous"),
        wrong_call("previous_alone", macro("fit", letters("a"), FRESH, previous=FIRST), "codes: kept"),
        wrong_call("summary", macro("fit_from_summary", letters("a"), FRESH), "x_label", "codes: kept", "codes: fresh"),
        wrong_data(
            "lost_level", after(Model(f"select * from {FIRST} where coalesce(level_key, '') <> 'c|'")), "missing"
        ),
        wrong_data("doubled", after(Model(f"select * from {FIRST} union all select * from {FIRST}")), "mixes"),
        wrong_data("no_rows_tonight", after(FIRST, numbered(TEXT, [])), "forget"),
        wrong_data("another_type", after(FIRST, numbered({"x": "integer"}, [1])), "family", "x"),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)


@QUICK_ENGINES
@pytest.mark.parametrize("folder", ["format_1/plain", "format_1/partitioned"])
def test_a_previous_fit_of_an_older_format_keeps_its_codes(built, folder):
    def read(name):
        return json.loads((ROOT / "tests/python/frozen" / folder / f"{name}.json").read_text("utf-8"))

    old, spec, train = Table(**read("fitted")), read("arguments")["spec"], Table(**read("../train"))
    spec |= {"codes": "kept", "encoders": [each for each in spec["encoders"] if "label" in each["method"]]}
    names, live = reference.output_names(spec), Table(**read("../live"))
    refit = Served.of(Table(train.types, train.rows[-3:]), spec, previous=old)
    expected = [{name: row[name] for name in ["id", *names]} for row in Table(**read("expected_transform")).rows]
    assert names
    assert_same_rows(built[refit.transform(live)].rows, expected)
