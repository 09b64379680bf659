"""The generic tests pass and fail where they should, in one `dbt test` that stores each one's failing rows."""

import re
from datetime import date

import pytest
from harness import Table, call

QUICK_ENGINES = pytest.mark.engines("duckdb", "postgres")
DAYS = [date(2024, 1, day) for day in (1, 2, 3, 4)]
TYPES = {"id": "integer", "day": "date", "tenant": "text", "city": "text", "y": "double"}
TRAIN = [(n, DAYS[n % 3], "t", ["a", "b", None][n // 3], n / 10) for n in range(9)]
# Of ten rows, one has a new city, one a known city in a new tenant, and three a NULL city, which training had too.
LIVE = [(8 + n, DAYS[3], "u" if n == 0 else "t", city, None) for n, city in enumerate([*"aAaabbb", None, None, None])]
SPEC = {
    "target": "y",
    "partition_by": "tenant",
    "encoders": [
        {"method": "target_mean", "columns": ["city"], "suffix": "mean"},
        {"method": "count", "columns": ["day"], "suffix": "count"},
    ],
}
CITY_SPEC = SPEC | {"encoders": SPEC["encoders"][:1]}
DISTINCT = {
    "time": "day",
    "encoders": [{"method": "history", "columns": ["tenant"], "statistics": [{"distinct": "city"}]}],
}


def corrected(**changes):
    """The training rows, with changes to the first, which is of the first day."""
    return [dict(zip(TYPES, TRAIN[0], strict=True)) | changes, *TRAIN[1:]]


TABLES = {
    "train": Table(TYPES, TRAIN),
    "live": Table(TYPES, LIVE),
    "reordered": Table(TYPES, TRAIN[::-1]),
    # The first day has another target, the second lost all its rows, the third has one more, the fourth is new.
    "drifted": Table(
        TYPES, [*corrected(y=1e-6)[:1], *(row for row in TRAIN[1:] if row[1] != DAYS[1]), TRAIN[2], LIVE[1]]
    ),
    "moved": Table(TYPES, corrected(city="b")),
    "forgotten": Table(TYPES, corrected(y=None)),
    "look_alikes": Table({"city": "text", "id": "double"}, [("A", 1), ("a ", 1), ("null", 2.5), (None, 6), ("b", 3)]),
}


def source(name):
    return f"source('data', '{name}')"


def unseen_share(spec=CITY_SPEC, **limits):
    return "live", "unseen_share", {"spec": spec, "fitted": "ref('fitted')", **limits}


def disjoint(table, column_name, other):
    return table, "disjoint", {"column_name": column_name, "other": source(other)}


def summary_matches(table, spec=SPEC):
    return "summary", "summary_matches", {"source": source(table), "spec": spec, "period": "day"}


def shares(encoding, unseen, null):
    return {"encoding": encoding, "unseen_share": pytest.approx(unseen), "null_share": pytest.approx(null)}


def stale(day, source_rows, summary_rows):
    return {"period": DAYS[day - 1], "source_rows": source_rows, "summary_rows": summary_rows, "target_differs": True}


# Each test, and its failing rows in the order of their first column.
EVERYWHERE = {
    "shares_at_the_limits": (unseen_share(max=0.2, max_null=0.3), []),
    "too_many_unseen": (unseen_share(SPEC, max=0.19), [shares("city_mean", 0.2, 0.3), shares("day_count", 1, 0)]),
    "no_shared_key": (disjoint("train", "day", "live"), []),
    "levels_are_exact_and_null_is_no_key": (disjoint("train", "city", "look_alikes"), [{"shared_key": "b"}]),
    "summary_is_current": (summary_matches("reordered"), []),
    "summary_is_stale": (summary_matches("drifted"), [stale(1, 3, 3), stale(2, 0, 3), stale(3, 4, 3), stale(4, 1, 0)]),
}
ON_QUICK_ENGINES = {
    "one_encoding_unseen": (unseen_share(SPEC, max=0.5), [shares("day_count", 1, 0)]),
    "too_many_nulls": (unseen_share(max=1, max_null=0.29), [shares("city_mean", 0.2, 0.3)]),
    "whole_numbers_of_two_types": (disjoint("train", "id", "look_alikes"), [{"shared_key": key} for key in "136"]),
    "key_of_two_columns": (disjoint("train", ["city", "id"], "look_alikes"), [{"shared_key": "b, 3"}]),
    "zero_target_became_null": (summary_matches("forgotten"), [stale(1, 3, 3)]),
    "a_level_was_corrected": (summary_matches("moved"), [stale(1, 3, 3)]),
    "a_counted_value_was_corrected": (("counted", *summary_matches("moved", DISTINCT)[1:]), [stale(1, 3, 3)]),
    "counted_values_are_current": (("counted", *summary_matches("reordered", DISTINCT)[1:]), []),
    "summary_has_more_outputs": (summary_matches("train", CITY_SPEC), []),
}
MISMATCHED = unseen_share(CITY_SPEC | {"partition_by": "id"}, max=1)
TESTS = {name: test for name, (test, _) in (EVERYWHERE | ON_QUICK_ENGINES).items()} | {"mismatched": MISMATCHED}


@pytest.fixture(scope="module")
def run(request, module_project):
    sources = {name: module_project.load(table, name) for name, table in TABLES.items()}
    selected = [item.callspec.params["name"] for item in request.session.items if item.path == request.path]
    declared = {"train": [], "live": [], "summary": [], "counted": []}
    for name in selected:
        table, test, arguments = TESTS[name]
        declared[table].append({f"dbt_encoders.{test}": {"name": name, "arguments": arguments}})
    for name in ("train", "live"):
        module_project.sources[name]["data_tests"] = declared[name]
    module_project.write(
        {
            "models/fitted.sql": call("fit", sources["train"], SPEC),
            "models/summary.sql": call("summarize", sources["train"], SPEC, "day"),
            "models/counted.sql": call("summarize", sources["train"], DISTINCT, "day"),
            "models/schema.yml": {
                "models": [{"name": name, "data_tests": declared[name]} for name in ("summary", "counted")]
            },
        }
    )
    module_project.dbt("run")
    run = module_project.dbt("test", "--store-failures", check=False)
    assert not run.exception, run.error
    return run


@pytest.mark.engines(..., "bigquery")
@pytest.mark.parametrize(
    ("name", "failures"),
    [
        *(pytest.param(name, rows, id=name) for name, (_, rows) in EVERYWHERE.items()),
        *(pytest.param(name, rows, id=name, marks=QUICK_ENGINES) for name, (_, rows) in ON_QUICK_ENGINES.items()),
    ],
)
def test_status_and_failing_rows(run, module_project, name, failures):
    assert run.statuses[name] == ("fail" if failures else "pass"), run.errors.get(name)
    audit = module_project.warehouse.relation(f"{module_project.schema}_dbt_test__audit", name)
    stored = module_project.sql(f"select * from {audit}")
    assert stored.sorted(stored.columns[0]) == failures


@QUICK_ENGINES
@pytest.mark.parametrize("name", ["mismatched"])
def test_unseen_share_refuses_a_fit_of_another_spec(run, name):
    assert run.statuses[name] == "error"
    assert re.search("dbt_encoders:.*signature", run.errors[name])
