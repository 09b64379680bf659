"""A level whose text depends on a type or a setting is the same level when it is served, or the query stops."""

import pytest
from harness import ENGINE, Model, Table, call, given, macro
from harness.messages import raised
from harness.settings import ANSI, OSLO, instant, under

pytestmark = pytest.mark.engines(..., "bigquery")
HAS_SETTINGS = HAS_SHORT_FLOATS = pytest.mark.engines("duckdb", "postgres", "spark", "trino")
HAS_ARRAYS = pytest.mark.engines("duckdb", "postgres", "spark")

COUNT = {"encoders": [{"method": "count", "columns": ["v"], "suffix": "n", "unseen": 0}]}
DOUBLE = {"postgres": "float8", "bigquery": "float64"}.get(ENGINE, "double")
PLAIN = {"spark": "timestamp_ntz", "bigquery": "datetime"}.get(ENGINE, "timestamp")
NOON = "2024-01-02 12:00:00"
# Clocks in Oslo read 02:30 at both.
EARLIER, LATER = "2024-10-27 00:30:00", "2024-10-27 01:30:00"


def rows(*values, day=1):
    """A subquery, so that it is read under the settings of the model that holds it."""
    selects = [f"select {number} as id, {day} as period_no, {value} as v" for number, value in enumerate(values)]
    return f"({' union all '.join(selects)}) as given"


def twice(value, day=1):
    return rows(value, value, day=day)


def in_format_1(stored, summary=False, family=None):
    """The table as the first release wrote it: with no spelling, and perhaps another name for its family."""
    columns = "row_kind, encoding, section_count, partition_key, train_rows, " + (
        "period, key_id, target_id, known_time, counted_rows, target_n, target_sum, target_sum_big, target_m2,"
        " target_min, target_max"
        if summary
        else "value"
    )
    signature = f"case when row_kind = 'column' then '{family}' else signature end" if family else "signature"
    return f"""select 1 as format_version, {columns}, {signature} as signature,
        case when row_kind <> 'column' then level_key end as level_key from {stored}"""


def summary_of(*parts):
    """The periods of several summaries. Those in a tuple are written in format 1, with that family."""
    listed = (
        "format_version, row_kind, encoding, section_count, partition_key, train_rows, period, key_id, target_id,"
        " known_time, counted_rows, target_n, target_sum, target_sum_big, target_m2, target_min, target_max,"
        " signature, level_key"
    )
    selects = [
        in_format_1(part[0], True, part[1]) if isinstance(part, tuple) else f"select {listed} from {part}"
        for part in parts
    ]
    return Model(" union all ".join(selects))


def counts(result):
    return result.column("v_n", order_by="id")


SHORT, WIDENED = "cast(0.1 as real)", f"cast(cast(0.1 as real) as {DOUBLE})"
NOTATION = ", written like 2.5E-1" if ENGINE == "trino" else ""
BITS_32, BITS_64 = f"32-bit float{NOTATION}", f"64-bit float{NOTATION}"
FITTED_SHORT = macro("fit", twice(SHORT), COUNT)


@HAS_SHORT_FLOATS
@given(
    same=macro("transform", twice(SHORT), COUNT, FITTED_SHORT),
    widened=macro("transform", twice(WIDENED), COUNT, FITTED_SHORT),
    whole=macro(
        "transform", twice(f"cast(3 as {DOUBLE})"), COUNT, macro("fit", rows("cast(3 as real)", "null"), COUNT)
    ),
)
def test_a_widened_float_stops_unless_it_is_whole(built, same, widened, whole):
    assert counts(built[same]) == [2, 2]
    assert f"fit again. Fitted on [{BITS_32}], now [{BITS_64}]" in raised(built[widened].error)
    assert counts(built[whole]) == [1, 1]


@HAS_SHORT_FLOATS
@given(fitted=FITTED_SHORT)
def test_the_row_of_a_column_holds_its_spelling(built, fitted):
    assert [row["level_key"] for row in built[fitted].rows if row["row_kind"] == "column"] == [BITS_32]


SHORT_DAY, WIDE_DAY = (
    macro("summarize", twice(value, day), COUNT, "period_no") for day, value in enumerate([SHORT, WIDENED])
)
NEXT_SHORT_DAY = macro("summarize", twice(SHORT, 5), COUNT, "period_no")
GROWN = macro("fit_from_summary", summary_of((SHORT_DAY, None), NEXT_SHORT_DAY), COUNT)


@HAS_SHORT_FLOATS
@given(
    mixed=macro("fit_from_summary", summary_of(SHORT_DAY, WIDE_DAY), COUNT),
    same=macro("transform", twice(SHORT), COUNT, GROWN),
    widened=macro("transform", twice(WIDENED), COUNT, GROWN),
)
def test_a_summary_compares_the_periods_that_have_a_spelling(built, mixed, same, widened):
    assert f"--full-refresh. Some periods of the summary have [{BITS_64}], others [32-bit" in raised(built[mixed].error)
    assert counts(built[same]) == [4, 4]
    assert f"Fitted on [{BITS_32}]" in raised(built[widened].error)


HISTORY = {"time": "id", "encoders": [{"method": "history", "columns": ["v"]}]}


@HAS_SHORT_FLOATS
@given(model=macro("point_in_time", twice(WIDENED), HISTORY, twice(SHORT)))
def test_events_and_rows_must_be_spelled_alike(built, model):
    assert f"The events have [{BITS_32}], the rows [{BITS_64}]" in raised(built[model].error)


@given(model=macro("transform", twice(instant(NOON)), COUNT, macro("fit", twice(f"{PLAIN} '{NOON}'"), COUNT)))
def test_a_timestamp_that_gains_a_zone(built, model):
    if ENGINE == "spark":  # Under UTC both kinds have one text.
        assert counts(built[model]) == [2, 2]
    else:
        assert "spelled in two ways" in raised(built[model].error)


# A value, and settings that change its text.
SETTINGS = {"zone": (instant(NOON), OSLO)} | {
    "postgres": {
        "datestyle": (f"timestamp '{NOON}'", {"datestyle": "German"}),
        "extra_float_digits": ("cast(0.1 as float8)", {"extra_float_digits": "0"}),
        "intervalstyle": ("interval '1 day'", {"intervalstyle": "iso_8601"}),
        "bytea_output": ("cast('ab' as bytea)", {"bytea_output": "escape"}),
    },
    "spark": {"ansi": ("cast(0.0000001 as decimal(18, 10))", {ANSI: "true"})},
}.get(ENGINE, {})


@HAS_SETTINGS
@pytest.mark.parametrize(("value", "settings"), SETTINGS.values(), ids=SETTINGS)
def test_another_setting_stops_and_the_remedy_works(built, value, settings):
    fitted_again = under(settings, macro("fit", twice(value), COUNT))
    stopped, refitted, old = [
        under(settings, macro("transform", twice(value), COUNT, fitted))
        for fitted in (
            macro("fit", twice(value), COUNT),
            fitted_again,
            under(settings, Model(in_format_1(fitted_again))),
        )
    ]
    assert "Use the type and the settings of the fit, or fit again" in raised(built[stopped].error)
    assert counts(built[refitted]) == counts(built[old]) == [2, 2]


@HAS_SETTINGS
def test_two_instants_of_the_repeated_hour_stay_apart_or_stop(built):
    both = rows(instant(EARLIER), instant(LATER))
    fitted = under(OSLO, macro("fit", rows(instant(EARLIER)), COUNT))
    trained, served, window = [
        under(OSLO, macro("fit_transform", both, COUNT)),
        under(OSLO, macro("transform", both, COUNT, fitted)),
        under(
            OSLO,
            Model(f"""select id, {call("leave_one_out", "v", "id")} as v_n
                from {rows(instant(EARLIER), instant(LATER), instant(EARLIER))}"""),
        ),
    ]
    assert counts(built[window]) == [2, 1, 0]
    if ENGINE in ("spark", "trino"):
        assert "the hour that clocks repeat" in raised(built[trained].error)
        assert "the hour that clocks repeat" in raised(built[served].error)
    else:
        assert (counts(built[trained]), counts(built[served])) == ([1, 1], [1, 0])


@pytest.mark.engines("postgres")
def test_floats_that_a_setting_would_merge_stop(built):
    settings = {"extra_float_digits": "0"}
    model = under(settings, macro("fit_transform", rows("cast(0.3 as float8)", "cast(0.1 as float8) * 3"), COUNT))
    assert "Set extra_float_digits = 1" in raised(built[model].error)


def array(items):
    return f"array({items})" if ENGINE == "spark" else f"array[{items}]"


WORDS, DECIMALS = array("'x', 'y'"), array("1.5, 2.5")
ONE_HOT = {"encoders": [{"method": "one_hot", "columns": ["v"], "levels": ["x", "y"]}]}
MEAN = {"target": "v", "encoders": [{"method": "target_mean", "columns": ["id"]}]}


@HAS_ARRAYS
@pytest.mark.parametrize(
    ("model", "cause"),
    [
        *[(macro(verb, twice(WORDS), ONE_HOT), "`tokens: array`") for verb in ("fit_transform", "fit")],
        *[(macro(verb, twice(DECIMALS), MEAN), "target v is not a number") for verb in ("fit_transform", "fit")],
        (Model(f"select {call('leave_one_out', 'id', 'v')} as mean from {twice(DECIMALS)}"), "v is not a number"),
        (macro("transform", twice(DECIMALS), COUNT, macro("fit", twice("1.5"), COUNT)), "another family of type"),
    ],
)
def test_an_array_in_place_of_a_single_value_stops(built, model, cause):
    assert cause in raised(built[model].error)


def served_arrays(value, old_family):
    fitted = macro("fit", twice(value), COUNT)
    first, second = (macro("summarize", twice(value, day), COUNT, "period_no") for day in (1, 2))
    tables = [
        fitted,
        Model(in_format_1(fitted, family=old_family)),
        macro("fit_from_summary", summary_of((first, old_family), second), COUNT),
    ]
    return [macro("transform", twice(value), COUNT, table) for table in tables]


@HAS_ARRAYS
@pytest.mark.parametrize(
    "models",
    [served_arrays(WORDS, "text"), pytest.param(served_arrays(DECIMALS, "number"), marks=pytest.mark.duckdb_only)],
)
def test_whole_arrays_are_levels_in_tables_of_either_format(built, models):
    assert [counts(built[model]) for model in models] == [[2, 2], [2, 2], [4, 4]]


CASED = Table({"id": "integer", "v": "text", "y": "integer"}, [(1, "a", 1), (2, "a", 1), (3, "A", 0)])
CASED_MEAN = {"target": "y", "encoders": [{"method": "target_mean", "columns": ["v"], "suffix": "n"}]}
IGNORE_CASE = {"duckdb": "nocase", "spark": "utf8_lcase"}.get(ENGINE)
CASELESS_FIT = Model(f"""
    select format_version, row_kind, encoding, signature, section_count, partition_key, train_rows, value,
        target_n, target_mean, smoothing, known_time, as_of, fit_id, level_key collate {IGNORE_CASE} as level_key
    from {macro("fit", CASED, CASED_MEAN)}
""")


@pytest.mark.engines("duckdb", "spark")
@given(model=macro("transform", CASED, CASED_MEAN, CASELESS_FIT))
def test_a_stored_tables_collation_merges_no_levels(built, model):
    assert counts(built[model]) == [1, 1, 0]


FOLDED = Table(
    {"id": "integer", "x": "text", "v": "text", "y": "integer"},
    [(1, "x", "a", 1), (2, "x", "a", 0), (3, "x", "A", 0), (4, "x", "b", 1), (5, "x", "b", 1)],
)
CASELESS = Model(f"select id, x, y, v collate {IGNORE_CASE} as v from {FOLDED}")
BY_V = {"method": "out_of_fold", "columns": ["x"], "fold_column": "v", "smoothing": 0, "suffix": "n"}
FOLDS_OF_V = {"target": "y", "encoders": [BY_V]}


@pytest.mark.engines("duckdb", "spark")
@given(
    models=[
        Model(f"select id, {call('leave_one_out', 'v', 'y')} as x_n from {CASELESS}"),
        macro("fit_transform", CASELESS, FOLDS_OF_V),
        macro("fit_transform", CASELESS, FOLDS_OF_V, sums=macro("sums", CASELESS, FOLDS_OF_V)),
    ]
)
def test_a_columns_collation_merges_no_folds_and_no_levels_of_the_expression(built, models):
    alone, *by_fold = (built[model].column("x_n", order_by="id") for model in models)
    assert alone == pytest.approx([0, 1, 3 / 4, 1, 1])
    assert by_fold == [pytest.approx([2 / 3, 2 / 3, 3 / 4, 1 / 3, 1 / 3])] * 2


READ_AS_OTHERS = Table({"is_open": "boolean", "zip": "integer"}, [(True, 1000), (False, 2)])


@pytest.mark.parametrize(
    "model",
    [
        macro(verb, READ_AS_OTHERS, {"encoders": [{"method": method, "columns": [column], "levels": levels}]})
        for verb, method, column, levels in [
            ("fit", "one_hot", "is_open", ["yes"]),
            ("fit_transform", "label", "zip", ["2", "01000"]),
        ]
    ],
)
def test_a_listed_text_that_the_columns_type_cannot_hold_stops(built, model):
    assert "`levels` lists a text that" in built[model].error
