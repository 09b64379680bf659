"""No setting of the session changes a value."""

from datetime import date, datetime
from decimal import Decimal

import pytest
import reference
from harness import ENGINE, Model, Table, call, macro
from harness.agreement import assert_same_rows
from harness.settings import UNUSUAL, instant, under

pytestmark = pytest.mark.engines("duckdb", "postgres", "spark", "trino")

KEYS = Table(
    {"id": "integer", "word": "text", "tiny": "decimal(18, 10)", "whole": "double", "day": "date", "y": "double"},
    [
        (1, "a", Decimal("0.0000001"), 2.0**53 + 2, date(2024, 1, 2), 1e9 + 1 / 3),
        (2, "A", Decimal(0), 1234567.0, date(2024, 2, 1), -1 / 7),
        (3, "A", Decimal("1.5"), -0.0, date(2024, 12, 31), 1e-310),
        (4, "a", Decimal("-0.00000012"), 1e15, date(1999, 1, 1), 0.0),
    ],
)
PARTS = {"it's \\ one": 0.5, "other": 0.5}
BY = ["id", "word", "tiny", "whole", "day"]
# Clocks in Oslo read 02:30 at both.
TIMES = ["2024-10-27 00:30:00", "2024-10-27 01:30:00.25"]
ZONE_IN_TEXT = {"spark": "", "trino": " UTC"}.get(ENGINE, "+00")

MODELS = {
    "hashes": Model(f"""
        select id, {", ".join(f"{call('fold', name, 1000)} as by_{name}" for name in BY)},
            {call("split", "word", PARTS)} as part, {call("leave_one_out", "word", "y")} as others
        from {KEYS}
    """),
    **{
        time: Model(f"select {call('fold', 't', 1000)} as fold from (select {instant(time)} as t) as times")
        for time in TIMES
    },
    "plain time": Model(
        f"select {call('fold', 't', 1000)} as fold from {Table({'t': 'timestamp'}, [[datetime(2024, 1, 2, 3, 4, 5)]])}"
    ),
}


@pytest.fixture(scope="module", params=["default", "unusual"])
def results(request, built):
    settings = UNUSUAL if request.param == "unusual" else {}
    models = {name: under(settings, model) for name, model in MODELS.items()}
    return {name: built[model] for name, model in models.items()}


def test_folds_and_parts(results):
    expected = [
        {"id": row["id"], "part": reference.split(row["word"], PARTS)}
        | {f"by_{name}": reference.fold(row[name], 1000) for name in BY}
        for row in KEYS.rows
    ]
    assert_same_rows(results["hashes"].rows, expected)


def test_floats_keep_every_digit(results):
    assert results["hashes"].column("others", order_by="id")[::3] == [0.0, pytest.approx(1e9 + 1 / 3, rel=1e-15)]
    assert results["hashes"].column("others", order_by="id")[2] == pytest.approx(-1 / 7, rel=1e-15)


@pytest.mark.parametrize("time", TIMES)
def test_a_zoned_time_is_hashed_as_it_reads_in_utc(results, time):
    assert results[time].column("fold") == [reference.fold(time + ZONE_IN_TEXT, 1000)]


@pytest.mark.engines("duckdb", "postgres")
def test_a_plain_time_is_hashed_in_iso_form(results):
    assert results["plain time"].column("fold") == [reference.fold("2024-01-02 03:04:05", 1000)]


@pytest.mark.engines("postgres")
def test_a_hash_that_a_setting_would_change_stops(built):
    values = {"extra_float_digits": "cast(1 as float8) / 3", "intervalstyle": "interval '1 day'"}
    models = {
        setting: under(UNUSUAL, Model(f"select {call('fold', 'v')} as fold from (select {value} as v) as given"))
        for setting, value in values.items()
    }
    for setting, model in models.items():
        assert "dbt_encoders: cannot hash" in built[model].error
        assert f"under {setting} = {UNUSUAL[setting]}. Set it to" in built[model].error


TRAIN = Table(
    {"id": "integer", "shop": "text", "word": "text", "day": "date", "y": "double"},
    [
        (
            number,
            "sS"[number % 2],
            ["a", "A", "a", None, "it's"][number % 5],
            date(2024, 1, 1 + number // 3),
            number / 7,
        )
        for number in range(20)
    ],
)
ANY_TIME = {
    "target": "y",
    "row_id": "id",
    "encoders": [
        {"method": "labelcount", "columns": ["word"]},
        {"method": "label", "columns": ["word"]},
        {"method": "count", "columns": [["shop", "word"]], "scale": "total"},
        {"method": "one_hot", "columns": ["word"], "levels": {"capital": "A", "quoted": "it's"}},
        {"method": "out_of_fold", "columns": ["word"], "folds": 3, "smoothing": 2},
    ],
}
PAST = {
    "target": "y",
    "time": "day",
    "partition_by": "shop",
    "encoders": [
        {"method": "past_only", "columns": ["word"], "delay": {"days": 1}},
        {"method": "history", "columns": ["word"]},
    ],
}
SMALL = ANY_TIME | {"encoders": ANY_TIME["encoders"][-1:]}


@pytest.fixture(scope="module")
def verbs(built):
    """Each verb under the unusual settings, and the rows that it must give."""

    def run(*args, **kwargs):
        return under(UNUSUAL, macro(*args, **kwargs))

    found = {
        "cross_validation": (
            run("cross_validation", TRAIN, SMALL, folds=2),
            reference.cross_validation(TRAIN.rows, SMALL, folds=2),
        ),
        "point_in_time": (run("point_in_time", TRAIN, PAST, TRAIN), reference.fit_transform(TRAIN.rows, PAST)),
        "report": (run("report", TRAIN, SMALL), reference.report(TRAIN.rows, SMALL)),
        "mapping": (run("mapping", run("fit", TRAIN, ANY_TIME), ANY_TIME), reference.mapping(TRAIN.rows, ANY_TIME)),
    }
    new = Table({"id": "integer", "shop": "text", "word": "text"}, TRAIN.rows)
    for name, spec, day in [("any time", ANY_TIME, None), ("past", PAST, "2024-01-09")]:
        served, as_of = reference.transform(new.rows, spec, TRAIN.rows, day), day and f"date '{day}'"
        refitted = run("fit_from_summary", run("summarize", TRAIN, spec, "day"), spec | {"codes": "fresh"}, as_of)
        found |= {
            f"fit_transform, {name}": (run("fit_transform", TRAIN, spec), reference.fit_transform(TRAIN.rows, spec)),
            f"transform, {name}": (run("transform", new, spec, run("fit", TRAIN, spec, as_of)), served),
            f"summaries, {name}": (run("transform", new, spec, refitted), served),
        }
    return found


KEYS_OF = {"cross_validation": ("id", "cv_fold"), "report": ("encoding",), "mapping": ("encoding", "lookup_key")}
BY_SPEC = [f"{verb}, {spec}" for verb in ("fit_transform", "transform", "summaries") for spec in ("any time", "past")]


@pytest.mark.parametrize("name", [*KEYS_OF, "point_in_time", *BY_SPEC])
def test_every_verb_gives_its_values(built, verbs, name):
    model, expected = verbs[name]
    if name == "report":
        expected = [{column: row[column] for column in built[model].columns} for row in expected]
    assert_same_rows(built[model].rows, expected, by=KEYS_OF.get(name, ("id",)))
