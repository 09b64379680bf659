"""Wrong data fails the query with a message that names the cause. Each case spoils one thing in a good table."""

import math
import re
from datetime import date

import pytest
from harness import ENGINE, Model, Table, call, given, macro
from harness.messages import raised

TYPES = {
    "id": "integer",
    "city": "text",
    "y": "double",
    "w": "double",
    "part": "integer",
    "shop": "text",
    "day": "date",
    "known": "date",
}
ROWS = [
    (number, "ab"[number % 2], number // 2 % 2, 1.0, number % 3, f"s{number}", date(2024, 1, number), date(2024, 2, 1))
    for number in range(1, 13)
]
GOOD = Table(TYPES, ROWS)
EMPTY = Table(TYPES, [])


def one_row(**values):
    return Table(TYPES, [GOOD.rows[0] | values, *GOOD.rows[1:]])


def all_rows(column, kind, value):
    return Table(TYPES | {column: kind}, [row | {column: value} for row in GOOD.rows])


def spec(method="target_mean", top_level=None, **options):
    entry = {"method": method, "columns": ["city"], "suffix": "value", **options}
    return {"target": "y", "row_id": "id", "encoders": [entry], **(top_level or {})}


WEIGHTED = spec(top_level={"weight": "w"})
OWN_FOLDS = spec("out_of_fold", fold_column="part")
PAST = spec("past_only", time="day", delay=0)
LEARN = ["fit_transform", "fit"]
# The table, the spec, a pattern for the cause, and the verbs that must refuse.
FAULTS = {
    "infinite target": (one_row(y=math.inf), spec(), r"\by\b.*infinite", [*LEARN, "cross_validation"]),
    "minus infinity": (one_row(y=-math.inf), spec("leave_one_out"), r"\by\b.*infinite", LEARN),
    "huge target": (one_row(y=1e101), spec("out_of_fold"), r"\by\b.*1e100", LEARN),
    "text target": (all_rows("y", "text", "yes"), spec(), r"\by\b.*`positive`", LEARN),
    "digits as text": (all_rows("y", "text", "1"), spec(), r"\by\b.*`positive`", LEARN),
    "date target": (all_rows("y", "date", date(2024, 1, 1)), spec(), r"\by\b.*`positive`", LEARN),
    "woe of three values": (one_row(y=2), spec(statistic="woe"), "woe", LEARN),
    "woe of a fraction": (one_row(y=0.5), spec(statistic="woe"), "woe", LEARN),
    "positive matches no row": (GOOD, spec(positive="yes"), "yes.*matches no row", [*LEARN, "cross_validation"]),
    "class matches no row": (GOOD, spec(classes=[0, 1, 7]), "7.*matches no row", LEARN),
    "negative weight": (one_row(w=-1), WEIGHTED, r"\bw\b.*negative", [*LEARN, "cross_validation"]),
    "null weight": (one_row(w=None), WEIGHTED, r"\bw\b.*NULL", LEARN),
    "infinite weight": (one_row(w=math.inf), WEIGHTED, r"\bw\b.*finite", LEARN),
    "nan weight": (one_row(w=math.nan), WEIGHTED, r"\bw\b.*finite", LEARN),
    "text weight": (all_rows("w", "text", "1"), WEIGHTED, r"\bw\b.*number", LEARN),
    "null row_id for folds": (one_row(id=None), spec("out_of_fold"), r"\bid\b.*NULL", ["fit_transform"]),
    "null row_id for noise": (one_row(id=None), spec(noise=0.1), r"\bid\b.*NULL", ["fit_transform"]),
    "null row_id to validate": (one_row(id=None), spec("count"), r"\bid\b.*NULL", ["cross_validation"]),
    "null group": (one_row(shop=None), spec("out_of_fold", group_by="shop"), r"\bshop\b.*NULL", ["fit_transform"]),
    "null fold": (one_row(part=None), OWN_FOLDS, r"\bpart\b.*NULL", ["fit_transform"]),
    "single fold": (all_rows("part", "integer", 1), OWN_FOLDS, "single fold", ["fit_transform"]),
    "single group": (
        all_rows("shop", "text", "s"),
        spec("out_of_fold", group_by="shop"),
        "single fold",
        ["fit_transform"],
    ),
    "null time": (one_row(day=None), PAST, r"\bday\b.*NULL", LEARN),
    "text time": (all_rows("day", "text", "2024-01-01"), PAST, r"\bday\b.*text", LEARN),
    "time beyond 2^53": (all_rows("day", "bigint", 2**60), PAST, r"\bday\b.*2\^53", LEARN),
    "days on a numeric time": (GOOD, spec("history", time="id", delay={"days": 1}), r"\bid\b.*number", LEARN),
    "a number on a date": (GOOD, spec("history", time="day", delay=1), r"\bday\b.*days", LEARN),
    "known before time": (
        one_row(known=date(2023, 1, 1)),
        spec("past_only", time="day", known_at="known"),
        r"\bknown\b.*before",
        LEARN,
    ),
}

COUNTS = spec("count")
FITTED = macro("fit", GOOD, COUNTS)
OTHER_COLUMNS = "row_kind, encoding, signature, section_count, partition_key, level_key, train_rows, value"
FUTURE = Model(f"select 99 as format_version, {OTHER_COLUMNS} from {FITTED}")
CLASHING = all_rows("city_value", "integer", 1)
TWO_OUTPUTS = spec("count", columns=["city", "shop"])
# The rows to score, the spec, the fitted table, and a pattern for the cause.
WRONG_FITS = {
    "lacks an output": (GOOD, TWO_OUTPUTS, FITTED, "lacks.*shop_value"),
    "empty": (GOOD, COUNTS, Model(f"select * from {FITTED} where 1 = 0"), "empty.*city_value"),
    "another option": (GOOD, spec("count", min_count=2), FITTED, "signature.*city_value"),
    "another method": (GOOD, spec("label"), FITTED, "signature.*city_value"),
    "another partition": (GOOD, spec("count", {"partition_by": "shop"}), FITTED, "signature.*city_value"),
    "unknown version": (GOOD, COUNTS, FUTURE, "unknown format version"),
    "key twice": (GOOD, COUNTS, Model(f"select * from {FITTED} union all select * from {FITTED}"), "twice"),
    "numbers for text": (all_rows("city", "integer", 1), COUNTS, FITTED, "text.*number|number.*text"),
    "booleans for text": (all_rows("city", "boolean", True), COUNTS, FITTED, "text.*boolean|boolean.*text"),
    "dates for text": (all_rows("city", "date", date(2024, 1, 1)), COUNTS, FITTED, "text.*date|date.*text"),
}

SMALL_ENGINES = pytest.mark.engines("duckdb", "postgres")


def on_clusters(name, turn):
    """A query costs seconds on Spark and Trino, so they take turns, except where an engine's types decide."""
    if re.search("text|date|inf|nan|2\\^53|numeric", name):
        return []
    return pytest.mark.engines("duckdb", "postgres", "bigquery", ["spark", "trino"][turn // 2 % 2])


# On the slow engines each fault meets one verb, and the verbs take turns.
CASES = [
    *(
        pytest.param(
            macro(verb, table, wrong),
            cause,
            id=f"{name}, {verb}",
            marks=on_clusters(name, turn) if verb == verbs[turn % len(verbs)] else SMALL_ENGINES,
        )
        for turn, (name, (table, wrong, cause, verbs)) in enumerate(FAULTS.items())
        for verb in verbs
    ),
    *(
        pytest.param(
            macro("transform", table, wrong, fitted=fitted),
            cause,
            id=f"fitted table: {name}",
            marks=on_clusters(name, turn),
        )
        for turn, (name, (table, wrong, fitted, cause)) in enumerate(WRONG_FITS.items())
    ),
    *(
        pytest.param(Model(f"select {expression} as value from {table}"), cause, id=name)
        for name, expression, table, cause in [
            ("null key, split", call("split", "id", {"a": 0.5, "b": 0.5}), one_row(id=None), r"\bid\b.*NULL"),
            ("null key, fold", call("fold", ["city", "id"]), one_row(id=None), "NULL"),
            ("infinite target, window", call("leave_one_out", "city", "y"), one_row(y=math.inf), r"\by\b.*infinite"),
            ("text target, window", call("leave_one_out", "city", "shop"), GOOD, r"\bshop\b.*number"),
        ]
    ),
    pytest.param(
        macro("cross_validation", one_row(part=None), COUNTS, fold_column="part"), r"\bpart\b.*NULL", id="null cv fold"
    ),
    pytest.param(
        macro("cross_validation", all_rows("part", "integer", 1), COUNTS, fold_column="part"),
        "single fold",
        id="single cv fold",
    ),
    pytest.param(
        Model(f"select id from ({call('fit_transform', one_row(y=math.inf), spec())}) as encoded"),
        r"\by\b.*infinite",
        id="no encoding is selected",
    ),
]


@pytest.mark.engines(..., "bigquery")
@pytest.mark.parametrize(("model", "cause"), CASES)
def test_fails_with_the_cause(built, model, cause):
    assert re.search(cause, raised(built[model].error))


@pytest.mark.parametrize(
    "model",
    [
        pytest.param(macro("fit_transform", CLASHING, COUNTS), id="fit_transform"),
        pytest.param(
            macro("fit_transform", all_rows("CITY_value", "integer", 1), COUNTS),
            id="another case",
            marks=pytest.mark.duckdb_only,
        ),
        pytest.param(macro("transform", CLASHING, COUNTS, fitted=FITTED), id="transform"),
        pytest.param(macro("cross_validation", CLASHING, COUNTS), id="cross_validation"),
    ],
)
def test_output_that_is_an_input_column_is_refused(built, model):
    assert "city_value" in built[model].error.lower()
    assert re.search("ambiguous|more than once|already exists", built[model].error, re.IGNORECASE)


# Between them, these hold every check that the faults above trip.
TIMELESS = spec("out_of_fold", {"weight": "w"}, fold_column="part", statistic="woe", noise=0.1)
TIMED = spec("past_only", time="day", known_at="known", classes=[0, 1])


@pytest.mark.engines(..., "bigquery")
@pytest.mark.parametrize(
    ("table", "trained", "scored"),
    [
        pytest.param(
            table,
            macro("fit_transform", table, checked),
            macro("transform", table, checked, fitted=macro("fit", table, checked), allow_leak=True),
            id=f"{name}, {len(table.rows)} rows",
        )
        for name, checked in {"timeless": TIMELESS, "timed": TIMED}.items()
        for table in (GOOD, EMPTY)
    ],
)
def test_good_and_empty_input_pass(built, table, trained, scored):
    assert built[trained].column("id", order_by="id") == [row["id"] for row in table.rows]
    assert built[scored].column("id", order_by="id") == [row["id"] for row in table.rows]


@pytest.mark.engines(..., "bigquery")
@given(
    models=[
        macro("fit", EMPTY, COUNTS),
        macro("mapping", macro("fit", EMPTY, COUNTS), COUNTS),
        macro("transform", EMPTY, COUNTS, fitted=FITTED),
        macro("cross_validation", EMPTY, spec()),
        Model(f"select {call('fold', 'id')} as fold, {call('leave_one_out', 'city', 'y')} as mean from {EMPTY}"),
    ]
)
def test_empty_input_gives_empty_tables(built, models):
    assert [built[model].rows for model in models] == [[]] * len(models)


def test_last_good_table_stays(project):
    # dbt-spark drops a Parquet table before it builds the new one; an incremental model keeps it.
    project.configure(models={"+materialized": "incremental" if ENGINE == "spark" else "table"})
    project.write({"models/trained.sql": call("fit_transform", project.load(GOOD, "train"), spec())})
    project.dbt("run")
    project.load(one_row(y=math.inf), "train")
    assert "infinite" in raised(project.dbt("run", check=False).errors["trained"])
    assert project.read("trained").column("city_value") == [0.5] * len(ROWS)
