"""A fit from a summary holds the reference's values, and a damaged or outdated stored table is refused."""

import re
from datetime import date

import pytest
import reference
from harness import Model, Table, call, given, macro
from harness.agreement import assert_same_rows
from harness.cases import CASES, CROSS, KEEP, Case, spec_of
from harness.plans import JOIN_PLANS
from harness.random_tables import GRADES, training_table

MAPPING_KEY = ("encoding", "lookup_key")
# A query costs seconds on Spark and Trino, which run the cases without this mark.
QUICK_ENGINES = pytest.mark.engines("duckdb", "postgres")


def refit(summary, spec, as_of=None):
    as_of = f"timestamp '{as_of}'" if isinstance(as_of, str) else as_of
    return macro("mapping", macro("fit_from_summary", summary, spec | {"codes": "fresh"}, as_of=as_of), spec)


def hard_to_merge():
    """Each `batch` has one grade, so it lacks the other classes. `large` is 1e9 plus quarters, which are exact."""
    table = training_table(21)
    rows = [
        row | {"batch": f"{row['grade']} {row['own_fold']}", "large": 1e9 + row["clicks"] / 4}
        for row in table.rows
        if row["clicks"] is not None
    ]
    past = {"method": "past_only", "time": "seen_at"}
    spec = spec_of(
        *({"method": "target_mean", "columns": ["alike"], "smoothing": m} for m in (3, "auto", "per_level")),
        {"method": "out_of_fold", "columns": ["alike", CROSS], "target": "grade", "classes": GRADES},
        past | {"columns": [CROSS], "known_at": "settled_at", "window": {"days": 3}} | KEEP,
        past | {"columns": ["alike"], "delay": {"hours": 36}},
        target="large",
    )
    return Case(spec, Table(table.types | {"batch": "text", "large": "double"}, rows), None, "2024-03-06 06:00:00")


def windows_of_one_time():
    past = {"method": "past_only", "delay": 0, "columns": ["alike"], "time": "seen_at"}
    spec = spec_of(past, past | {"window": {"days": 1}}, past | {"window": {"days": 3}})
    return Case(spec, training_table(22), None, "2024-03-04 00:00:00")


def round_trip(name, case, period, marks=()):
    model = refit(macro("summarize", case.train, case.spec, period), case.spec, case.as_of)
    return [
        pytest.param(case, model.with_vars(**JOIN_PLANS[plan]), id=f"{name}-{plan}", marks=marks) for plan in JOIN_PLANS
    ]


@pytest.mark.parametrize(
    ("case", "model"),
    [
        *round_trip("every_method", CASES["weights_and_partitions"], "tick"),
        *round_trip("hard_to_merge", hard_to_merge(), "batch"),
        *round_trip("counts_and_ranks", CASES["counts_and_ranks"], "own_fold", QUICK_ENGINES),
        *round_trip("a_period_for_each_row", CASES["classes"], "id", QUICK_ENGINES),
        *round_trip("windows_of_one_time", windows_of_one_time(), "seen_on", QUICK_ENGINES),
        *round_trip("odd_names", CASES["odd_names"], "seen_at", QUICK_ENGINES),
    ],
)
def test_fit_from_summary_holds_what_the_rows_give(built, case, model):
    assert_same_rows(built[model].rows, reference.mapping(case.train.rows, case.spec, case.as_of), by=MAPPING_KEY)


TYPES = {"day": "date", "city": "text", "shop": "integer", "y": "double", "w": "double"}
ROWS = Table(TYPES, [(date(2024, 1, 1 + n % 3), "abcaa"[n % 5], n % 2, n * n % 7, 1 + n % 4) for n in range(14)])
LAST_DAY = "date '2024-01-03'"
MEAN = {"method": "target_mean", "columns": ["city"], "suffix": "mean"}
COUNT = {"method": "count", "columns": ["city", "shop"], "suffix": "count"}


def spec(*entries, **settings):
    return {"target": "y", "encoders": list(entries), **settings}


SPEC = spec(MEAN, COUNT)
# With the vars of a plan, these share a dbt call with the cases above.
VARS = next(iter(JOIN_PLANS.values()))
SUMMARY = macro("summarize", ROWS, SPEC, "day")
FITTED = macro("fit", ROWS, SPEC)


def over(select, verb, *arguments):
    """A model that gives `select` the name `stored`, and then calls a macro."""
    return Model(f"with stored as ({select}), result as ({call(verb, *arguments)}) select * from result", VARS)


def changed_on_last_day(new_spec, rows=ROWS):
    """A summary whose old periods remain after a change."""
    newer = macro("summarize", rows, new_spec, "day")
    return (
        f"select * from {SUMMARY} where period < {LAST_DAY} union all select * from {newer} where period = {LAST_DAY}"
    )


REDECIDED = spec(
    MEAN | {"method": "out_of_fold", "smoothing": "per_level", "prior": 1, "min_count": 4, "unseen": -1},
    COUNT | {"method": "labelcount", "order": "ascending", "nulls": "keep"},
    row_id="day",
    codes="fresh",
)
# The summary, and a spec that it can still serve.
COMPATIBLE = {
    "the mean removed": (changed_on_last_day(spec(COUNT)), spec(COUNT), ()),
    "the counts removed": (changed_on_last_day(spec(MEAN)), spec(MEAN), QUICK_ENGINES),
    "entries reordered": (changed_on_last_day(spec(COUNT, MEAN)), spec(COUNT, MEAN), QUICK_ENGINES),
    "options of the fit changed": (f"select * from {SUMMARY}", REDECIDED, ()),
}


@pytest.mark.engines(..., "bigquery")
@pytest.mark.parametrize(
    ("new_spec", "model"),
    [
        pytest.param(
            new,
            macro("mapping", over(select, "fit_from_summary", "stored", new), new).with_vars(**VARS),
            id=name,
            marks=marks,
        )
        for name, (select, new, marks) in COMPATIBLE.items()
    ],
)
def test_old_periods_serve_a_spec_that_asks_nothing_new_of_them(built, new_spec, model):
    assert_same_rows(built[model].rows, reference.mapping(ROWS.rows, new_spec), by=MAPPING_KEY)


FITTED_COLUMNS = "row_kind, encoding, signature, section_count, partition_key, level_key, train_rows, value"
SUMMARY_COLUMNS = (
    "period, row_kind, encoding, signature, key_id, target_id, partition_key, level_key, known_time, train_rows,"
    " section_count, counted_rows, target_n, target_sum, target_sum_big, target_m2, target_min, target_max"
)


def from_summary(select=f"select * from {SUMMARY}", spec=SPEC):
    return over(select, "fit_from_summary", "stored", spec)


def scored(select):
    return over(select, "transform", ROWS, SPEC, "stored")


def mapped(select=f"select * from {FITTED}", spec=SPEC):
    return over(select, "mapping", "stored", spec)


def with_copy(table, condition):
    return f"select * from {table} union all select * from {table} where {condition}"


def without(table, condition):
    return f"select * from {table} where not coalesce({condition}, false)"


ONE_LEVEL = "level_key = 'b|'"
ONE_CELL = f"{ONE_LEVEL} and period = {LAST_DAY}"
NEWER_FIT = f"select 99 as format_version, {FITTED_COLUMNS} from {FITTED}"
NEWER_PERIOD = (
    f"select case period when {LAST_DAY} then 99 else 1 end as format_version, {SUMMARY_COLUMNS} from {SUMMARY}"
)
# A pattern for the cause. test_scheduled_builds.py has the changes of spec and type, and the period appended twice.
REFUSED_EVERYWHERE = {
    "summary: unknown version": (from_summary(NEWER_PERIOD), "unknown format version.*2024-01-03"),
    "summary: one cell twice": (from_summary(with_copy(SUMMARY, ONE_CELL)), "key twice.*2024-01-03"),
    "transform: unknown version": (scored(NEWER_FIT), "unknown format version"),
    "mapping: one level twice": (mapped(with_copy(FITTED, ONE_LEVEL)), "key twice"),
}
REFUSED = {
    "summary: one cell lost": (from_summary(without(SUMMARY, ONE_CELL)), "missing rows.*2024-01-03"),
    "summary: every level lost": (from_summary(without(SUMMARY, "key_id <> 0")), "missing rows"),
    "summary: totals lost": (from_summary(without(SUMMARY, "key_id = 0")), "missing rows"),
    "summary: a new output name": (from_summary(spec=spec(MEAN | {"suffix": "rate"})), "lacks.*city_rate"),
    "summary: another target": (from_summary(spec=SPEC | {"target": "w"}), "signature.*city_mean"),
    "summary: another positive": (from_summary(spec=SPEC | {"positive": 1}), "signature.*city_mean"),
    "summary: another partition": (from_summary(spec=SPEC | {"partition_by": "w"}), "signature"),
    "summary: woe over unchecked targets": (from_summary(spec=spec(MEAN | {"statistic": "woe"})), "signature"),
    "summary: a time added": (
        from_summary(spec=spec(MEAN | {"method": "past_only", "delay": 0, "time": "day"})),
        "signature",
    ),
    "summary: no period has the class": (
        from_summary(
            f"select * from {macro('summarize', ROWS, SPEC | {'positive': 6}, 'day')}", SPEC | {"positive": 6}
        ),
        '"6" matches no row',
    ),
    "summarize: a NULL period": (
        over(f"select *, nullif(shop, 1) as week from {ROWS}", "summarize", "stored", SPEC, "week"),
        "period .?week.? is NULL",
    ),
    "transform: one level twice": (scored(with_copy(FITTED, ONE_LEVEL)), "key twice"),
    "transform: one level lost": (scored(without(FITTED, ONE_LEVEL)), "missing rows"),
    "transform: every level lost": (scored(without(FITTED, "row_kind = 'level'")), "missing rows"),
    "transform: the unseen row lost": (scored(without(FITTED, "row_kind = 'unseen'")), "missing rows"),
    "mapping: unknown version": (mapped(NEWER_FIT), "unknown format version"),
    "mapping: lacks an output": (mapped(without(FITTED, "encoding = 'shop_count'")), "lacks.*shop_count"),
    "mapping: another signature": (mapped(spec=spec(MEAN | {"smoothing": 2})), "smoothing=0.*smoothing=2"),
}


@pytest.mark.engines(..., "bigquery")
@pytest.mark.parametrize(
    ("model", "cause"),
    [
        *(pytest.param(*case, id=name) for name, case in REFUSED_EVERYWHERE.items()),
        *(pytest.param(*case, id=name, marks=QUICK_ENGINES) for name, case in REFUSED.items()),
    ],
)
def test_wrong_stored_table_is_refused(built, model, cause):
    assert built[model].error, "the model was built"
    assert re.search(f"dbt_encoders:.*{cause}", built[model].error), built[model].error


@QUICK_ENGINES
@given(model=refit(macro("summarize", Table(TYPES, []), SPEC, "day"), SPEC).with_vars(**VARS))
def test_no_rows_give_an_empty_summary_fit_and_mapping(built, model):
    assert built[model].rows == []
