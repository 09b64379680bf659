"""`fit` and `fit_transform` give the reference's values from a table of sums, and stop where it is stale."""

import re
from functools import cache, partial

import pytest
import reference
from harness import ENGINE, Model, Table, call, given, macro
from harness.cases import CASES, CROSS, DERIVE, DERIVED_FROM, KEEP, POOL, Case, each, spec_of
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, Claim
from harness.direct import render
from harness.plans import JOIN_PLANS
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data


def timeless(name):
    case = CASES[name]
    entries = [entry for entry in case.spec["encoders"] if entry["method"] != "past_only"]
    return Case(case.spec | {"encoders": entries}, case.train, None)


FOLDS = {"method": "out_of_fold", "folds": 3}
DERIVED = Case(
    spec_of(
        FOLDS | {"columns": ["third", "band"], "monotonic": "increasing", "statistic": "woe", "target": "won"},
        FOLDS | {"columns": ["tag", "bucket"], "max_levels": 2},
        FOLDS | {"columns": ["tag", ["third", "bucket"]], "statistic": "std", "smoothing": 2},
        FOLDS | {"columns": ["tag", "head"], "statistic": {"quantile": 0.5}, "smoothing": 2},
        FOLDS | {"columns": ["third"], "parent": "flag", "target": "won"},
        {"method": "count", "columns": ["tag", "third"], "include_self": False},
        derive=DERIVE,
    ),
    *(extended(table, 31, **DERIVED_FROM) for table in (training_table(31, size=40), scoring_table(31))),
)
# One key under several kinds of fold and several targets, so that a fit's cells must all come from one of them.
ONE_KEY = Case(
    spec_of(
        {"method": "count", "columns": ["alike"]},
        {"method": "out_of_fold", "columns": ["alike"], "smoothing": 2},
        {"method": "out_of_fold", "columns": ["alike", "head"], "group_by": "household", "target": "clicks"},
        {"method": "out_of_fold", "columns": ["head"], "fold_column": "own_fold", "target": "won", "smoothing": 1},
        *each("leave_one_out", ["alike"]),
    ),
    training_table(32),
    None,
)
SMALL = Case(
    spec_of(
        {"method": "labelcount", "columns": ["alike"], **POOL},
        {"method": "out_of_fold", "columns": ["escaped"]},
        {"method": "leave_one_out", "columns": [CROSS], **KEEP},
        partition_by="tenant",
    ),
    training_table(33),
    None,
)
ON_DUCKDB = [
    "level_types",
    "counts_and_ranks",
    "means",
    "out_of_fold",
    "weights_and_partitions",
    "classes",
    "odd_names",
]
SUMMED = {"small": SMALL, "derived": DERIVED, "one_key": ONE_KEY} | {name: timeless(name) for name in ON_DUCKDB}


def with_sums(verb, rows, spec, sums=None, **arguments):
    return macro(verb, rows, spec, sums=sums or macro("sums", rows, spec), **arguments)


def claims(name, case):
    rows, spec = case.train, case.spec
    marks = EVERY_ENGINE if name == "small" else QUICK_ENGINES if name == "one_key" else pytest.mark.duckdb_only
    fitted = with_sums("fit", rows, spec)
    models = {"fit_transform": with_sums("fit_transform", rows, spec)}
    if case.test:
        models["transform"] = macro("transform", case.test, spec, fitted)
    else:
        models["mapping"] = macro("mapping", fitted, spec)
    for verb, model in models.items():
        arguments = [case.test.rows, spec, rows.rows] if verb == "transform" else [rows.rows, spec]
        expected = cache(partial(getattr(reference, verb), *arguments))
        by = ("encoding", "lookup_key") if verb == "mapping" else ("id",)
        for plan, vars in JOIN_PLANS.items():
            yield pytest.param(Claim(model.with_vars(**vars), expected, by), id=f"{name}-{verb}-{plan}", marks=marks)


@pytest.mark.parametrize("claim", [claim for name, case in SUMMED.items() for claim in claims(name, case)])
def test_values_agree_with_the_reference(built, claim):
    claim.check(built)


@pytest.mark.duckdb_only
@pytest.mark.parametrize("verb", ["fit", "fit_transform"])
@pytest.mark.parametrize("plan", JOIN_PLANS)
@pytest.mark.parametrize("name", SUMMED)
def test_only_quantiles_are_summed_from_the_rows_again(name, plan, verb):
    sql = render(call(verb, "train", SUMMED[name].spec, sums="sums"), ENGINE, JOIN_PLANS[plan])
    cells = re.findall(r"(?ms)^(\w+_(?:cells|counts|centres)) as \((.*?)^\)", sql)
    assert cells
    assert [name for name, body in cells if "from _enc_sums" not in body and "_enc_y" not in body] == []


TYPES = {"id": "integer", "city": "text", "shop": "text", "y": "double", "w": "double", "note": "text"}
ROWS = [(n, "abcaa"[n % 5], "xy"[n % 2], n * n % 7, 1 + n % 4, "") for n in range(20)]
TRAIN = Table(TYPES, ROWS)
MEAN = {"method": "out_of_fold", "columns": ["city"], "smoothing": 2}
SPEC = {"target": "y", "row_id": "id", "weight": "w", "partition_by": "shop", "encoders": [MEAN]}
SUMS = macro("sums", TRAIN, SPEC)


def edited(**changes):
    """The training rows, with {id: value} for some columns."""
    rows = [row | {name: new[row["id"]] for name, new in changes.items() if row["id"] in new} for row in TRAIN.rows]
    return Table(TYPES, rows)


OTHER_ROWS = {
    "a_target": edited(y={3: 2.000000001}),
    "targets_swapped_between_levels": edited(y={1: 2, 3: 1}),
    "a_target_is_null": edited(y={0: None}),
    "a_level": edited(city={4: "A"}),
    "a_weight": edited(w={4: 3}),
    "a_partition": edited(shop={4: "y"}),
    "a_row_added": Table(TYPES, [*ROWS, (20, "a", "x", 0, 1, "")]),
    "a_row_lost": Table(TYPES, ROWS[1:]),
}
OTHER_SPECS = {
    "another_key": SPEC | {"encoders": [MEAN | {"columns": ["note"]}]},
    "more_sums": SPEC | {"encoders": [MEAN, MEAN | {"statistic": "std", "suffix": "spread"}]},
    "other_folds": SPEC | {"encoders": [MEAN | {"folds": 4}]},
    "pooled": SPEC | {"encoders": [MEAN | POOL]},
}
DAMAGED = {
    "a_cell_lost": Model(f"select * from {SUMS} where coalesce(level_key, '') not like 'b%'"),
    "built_twice": Model(f"select * from {SUMS} union all select * from {SUMS}"),
    "empty": Model(f"select * from {SUMS} where set_id < 0"),
}


def refusals(verb):
    for name, rows in OTHER_ROWS.items():
        everywhere = (name, verb) == ("a_target", "fit_transform")
        yield wrong_data(
            f"{name}-{verb}", with_sums(verb, rows, SPEC, SUMS), "stale", "other rows", everywhere=everywhere
        )
    for name, spec in OTHER_SPECS.items():
        everywhere = (name, verb) == ("more_sums", "fit")
        yield wrong_data(f"{name}-{verb}", with_sums(verb, TRAIN, spec, SUMS), "another spec", everywhere=everywhere)
    for name, sums in DAMAGED.items():
        yield wrong_data(f"{name}-{verb}", with_sums(verb, TRAIN, SPEC, sums), "lost rows")
    yield wrong_data(
        f"summed_empty-{verb}", with_sums(verb, TRAIN, SPEC, macro("sums", Table(TYPES, []), SPEC)), "stale"
    )


NARROWED = Model(f"""
    select set_id, key_id, partition_key, level_key, fold_key, layout_id, train_rows, rows_print, folds_print,
        table_rows, sum1, sum3, sum4
    from {SUMS}
""")
BAND = {"columns": ["band"]}
RISING = SPEC | {
    "derive": {"band": {"from": "w", "bins": [2]}},
    "encoders": [MEAN | BAND | {"monotonic": "increasing"}],
}
KEPT_EDGES = SPEC | {
    "codes": "kept",
    "derive": {"band": {"from": "w", "bins": {"quantiles": 2}}},
    "encoders": [MEAN | BAND],
}
PAST = SPEC | {"encoders": [MEAN, {"method": "history", "columns": ["city"], "time": "at"}]}
EVENTS = {
    "time": "at",
    "events": {"orders": {}},
    "encoders": [{"method": "history", "columns": ["city"], "events": "orders"}],
}


@pytest.mark.parametrize(
    "refusal",
    [
        *refusals("fit"),
        *refusals("fit_transform"),
        wrong_data("no_rows_now", with_sums("fit", Table(TYPES, []), SPEC, SUMS), "stale"),
        wrong_data("another_seed", with_sums("fit_transform", TRAIN, SPEC | {"seed": 1}, SUMS), "stale", "folds"),
        wrong_data(
            "other_ids", with_sums("fit_transform", edited(id={n: n + 50 for n in range(20)}), SPEC, SUMS), "stale"
        ),
        wrong_data("a_column_lost", with_sums("fit_transform", TRAIN, SPEC, NARROWED), "lost a column"),
        wrong_data("text_where_bins_are_due", with_sums("fit_transform", TRAIN, RISING, SUMS), "another spec"),
        wrong_call("kept_edges", macro("sums", TRAIN, KEPT_EDGES), "cannot keep their edges"),
        wrong_data("a_wrong_weight", macro("sums", edited(w={4: -1}), SPEC), "weight w is negative"),
        wrong_call("history", macro("sums", TRAIN, PAST), "entry 2", "no sums"),
        wrong_call("history_in_a_fit", with_sums("fit", TRAIN, PAST, SUMS), "entry 2", "no sums"),
        wrong_call("events", macro("sums", TRAIN, EVENTS), "do not hold `events"),
        wrong_call("as_of", with_sums("fit", TRAIN, SPEC | {"time": "at"}, SUMS, as_of=3), "as_of` cannot cut"),
        wrong_call("no_relation", macro("fit_transform", TRAIN, SPEC, sums=True), "sums` is missing"),
    ],
)
def test_refused(built, refusal):
    refusal.check(built)


SMOOTHER = SPEC | {"encoders": [MEAN | {"smoothing": 7}]}
NOTED = Table(TYPES, reversed(edited(note={4: "checked"}).rows))


@QUICK_ENGINES
@given(model=with_sums("fit_transform", NOTED, SMOOTHER, SUMS))
def test_sums_outlast_another_smoothing_order_or_unread_column(built, model):
    Claim(model, lambda: reference.fit_transform(NOTED.rows, SMOOTHER)).check(built)


@QUICK_ENGINES
@given(fits=[macro("fit", TRAIN, SPEC), with_sums("fit", TRAIN, SPEC, SUMS)])
def test_a_fit_from_sums_is_the_same_fit(built, fits):
    from_rows, from_sums = (built[fit] for fit in fits)
    assert from_sums.types == from_rows.types
    assert sorted((row["row_kind"], row["fit_id"]) for row in from_sums.rows) == sorted(
        (row["row_kind"], row["fit_id"]) for row in from_rows.rows
    )


@QUICK_ENGINES
@given(models=[with_sums(verb, Table(TYPES, []), SPEC) for verb in ("fit", "fit_transform")])
def test_no_rows_give_no_rows(built, models):
    assert [built[model].rows for model in models] == [[], []]


CODES = {"codes": "kept", "encoders": [{"method": "label", "columns": ["city"], **POOL}, MEAN | {"columns": ["shop"]}]}
CODES |= {"target": "y", "row_id": "id"}
FIRST_FIT = macro("fit", Table(TYPES, [row for row in ROWS if row[1] == "c"]), CODES, previous=False)


@pytest.mark.duckdb_only
@given(model=with_sums("fit_transform", TRAIN, CODES, previous=FIRST_FIT))
def test_codes_are_kept_beside_sums(built, model):
    rows = built[model].rows
    assert {row["city"]: row["city_label_encoded"] for row in rows} == {"c": 0, "a": 1, "b": 2}
    means = reference.fit_transform(TRAIN.rows, {"target": "y", "row_id": "id", "encoders": CODES["encoders"][1:]})
    Claim(model, lambda: means).check(built)
