"""Models together with the rows that they must give: by the reference, through every verb, or worked out by hand.

@pytest.mark.parametrize("claim", [*agreements("means", case, VERBS), known("one_row", ...)])
def test_values(built, claim):
    claim.check(built)
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import pytest
import reference

from harness.agreement import assert_same_rows
from harness.nodes import Model, Table, macro
from harness.plans import IS_QUICK, PLANS, plan_matters
from harness.warehouse import ENGINE

QUICK_ENGINES = pytest.mark.engines("duckdb", "postgres")
EVERY_ENGINE = pytest.mark.engines(..., "bigquery")
LEARNING = ["fit_transform", "transform"]
VERBS = [*LEARNING, "mapping", "summary", "cross_validation", "report"]
# For specs that `cross_validation` refuses.
TIMED_VERBS = [verb for verb in VERBS if verb != "cross_validation"]


@dataclass
class Claim:
    """`expected()` gives the rows. `columns` are all the model's, in order, and `types` those of its outputs."""

    model: Model
    expected: Callable
    by: tuple = ("id",)
    columns: list | None = None
    types: list = ()

    def check(self, built):
        result = built[self.model]
        # These engines store a name in lower case, unless it is quoted.
        written = {name.lower(): name for name in self.columns or []} if ENGINE in ("postgres", "trino") else {}
        types = {written.get(name, name): kind for name, kind in result.types.items()}
        if self.columns:
            assert list(types) == self.columns
        assert [(name, types[name]) for name, _ in self.types] == list(self.types)
        rows = [dict(zip(types, row.values(), strict=True)) for row in result.rows]
        assert_same_rows(rows, self.expected(), self.by)


def as_sql(as_of):
    return f"timestamp '{as_of}'" if isinstance(as_of, str) else as_of


def on_each_plan(model):
    """The model under each plan that can change it. Spark and Trino run the plan that they choose."""
    if not IS_QUICK:
        return {"chosen": model}
    return {plan: model.with_vars(**vars) for plan, vars in PLANS.items() if plan_matters(plan, [model])}


def without(verbs, *dropped):
    return [verb for verb in verbs if verb not in dropped]


def agreements(name, case, verbs=VERBS, everywhere=()):
    """A claim that each verb gives the reference's values. Spark, Trino and BigQuery run only `everywhere`."""
    for verb in verbs:
        claim = _agreement(verb, case)
        is_varied = verb in (*LEARNING, "point_in_time") and ENGINE == "duckdb"
        models = on_each_plan(claim.model) if is_varied else {"": claim.model}
        for plan, model in models.items():
            planned = Claim(model, claim.expected, claim.by, claim.columns, claim.types)
            marks = EVERY_ENGINE if verb in everywhere else QUICK_ENGINES
            yield pytest.param(planned, id=f"{name}-{verb}-{plan}".rstrip("-"), marks=marks)


def period_of(case):
    """`own_fold` follows neither time nor level, so every cell must be merged. But only cells over time can be cut."""
    outputs = reference.outputs(case.spec)
    needs_whole = any(each["method"] not in ("history", "past_only") or "unseen" in each for each in outputs)
    return reference.time_of(case.spec) if case.as_of is not None and needs_whole else "own_fold"


def _agreement(verb, case):
    train, test, spec = case.train, case.test, case.spec
    fitted = macro("fit", train, spec, as_of=as_sql(case.as_of))

    def encoded(model, expected, columns, by=("id",)):
        outputs = reference.output_names(spec)
        return Claim(model, cache(expected), by, [*columns, *outputs], reference.output_types(spec))

    match verb:
        case "fit_transform":
            return encoded(macro(verb, train, spec), lambda: reference.fit_transform(train.rows, spec), train.types)
        case "transform" | "summary":
            if verb == "summary":
                summary = macro("summarize", train, spec, period_of(case))
                fitted = macro("fit_from_summary", summary, spec | {"codes": "fresh"}, as_of=as_sql(case.as_of))
            looks_back = any(each["method"] in ("history", "past_only") for each in spec["encoders"])
            model = macro("transform", test, spec, fitted=fitted, allow_leak=looks_back)  # the rows' times are any
            return encoded(model, lambda: reference.transform(test.rows, spec, train.rows, case.as_of), test.types)
        case "point_in_time":
            entries = [{key: value for key, value in each.items() if key != "unseen"} for each in spec["encoders"]]
            spec = spec | {"encoders": entries}
            model = macro(verb, test, spec, train)
            return encoded(model, lambda: reference.point_in_time(test.rows, spec, train.rows), test.types)
        case "cross_validation":
            model, columns = macro(verb, train, spec, folds=2), [*train.types, "cv_fold", "is_validation"]
            return encoded(model, lambda: reference.cross_validation(train.rows, spec, 2), columns, ("id", "cv_fold"))
        case "mapping":
            model = macro(verb, fitted, spec)
            return Claim(model, lambda: reference.mapping(train.rows, spec, case.as_of), ("encoding", "lookup_key"))
        case "report":
            return Claim(macro(verb, train, spec), lambda: reference.report(train.rows, spec), ("encoding",))
        case "drift":
            learned = reference.verbs.before(train.rows, spec, case.as_of)
            model, columns = macro(verb, test, spec, fitted), ["encoding", "unseen_share", "psi"]
            return Claim(model, lambda: reference.drift(test.rows, spec, learned), ("encoding",), columns)
    raise ValueError(verb)


def numbered(columns, rows):
    """A table whose `id` counts its rows. Rows of one value need no tuple, and short rows lack the last columns."""
    rows = [row if isinstance(row, tuple) else (row,) for row in rows]
    types = dict(list(columns.items())[: len(rows[0])]) if rows else columns
    return Table({"id": "integer"} | types, [(number, *row) for number, row in enumerate(rows)])


def small_spec(columns, encoders, **settings):
    """`encoders` are by suffix, or None for the default. They encode `x`, and the target is `y` if there is one."""
    entries = [{"columns": ["x"]} | ({"suffix": suffix} if suffix else {}) | each for suffix, each in encoders.items()]
    return {"row_id": "id", "encoders": entries} | ({"target": "y"} if "y" in columns else {}) | settings


def known(name, columns, rows, encoders, expected, scoring=None, asking=None, as_of=None, everywhere=False, **settings):
    """A claim by hand. `expected` has every output's values: for the training rows, or else for the rows `scoring`
    under `transform`, or the rows `asking` under `point_in_time`."""
    train, spec = numbered(columns, rows), small_spec(columns, encoders, **settings)
    table = numbered(columns, scoring or asking or rows)
    if scoring:
        model = macro("transform", table, spec, fitted=macro("fit", train, spec, as_of=as_sql(as_of)))
    else:
        model = macro("point_in_time", table, spec, train) if asking else macro("fit_transform", train, spec)
    values = enumerate(zip(*expected.values(), strict=True))
    wanted = [dict(zip(expected, row, strict=True), id=number) for number, row in values]
    claim = Claim(model, lambda: wanted, columns=[*table.types, *expected])
    return pytest.param(claim, id=name, marks=EVERY_ENGINE if everywhere else QUICK_ENGINES)
