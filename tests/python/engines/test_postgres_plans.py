"""dbt leaves its new tables without statistics. Postgres must still not compare every row with every level."""

import pytest
from harness import Jinja, call

pytestmark = pytest.mark.engines("postgres")

ROWS = 3000
ORDERS = f"""
    select i as id, i % 300 as tenant, i % 2 as side, i % 1499 as item, i % 7 as shop, i % 100 as day, i % 3 as y
    from generate_series(1, {ROWS}) as i
"""
ENCODERS = [
    {"method": "labelcount", "columns": ["item", "shop"], "min_count": 2},
    {"method": "leave_one_out", "columns": ["item"]},
    {"method": "out_of_fold", "columns": ["item", ["item", "shop"]]},
    {"method": "out_of_fold", "columns": ["item", "shop"], "smoothing": 5, "suffix": "fixed"},
]
PLAIN = {"target": "y", "row_id": "id", "encoders": ENCODERS}
PARTITIONS = {"many_partitions": {"partition_by": "tenant"}, "two_partitions": {"partition_by": "side"}}
PAST = {"method": "past_only", "columns": ["item"], "time": "day", "delay": 1}


def models(spec):
    orders, fitted, summary = (Jinja(f"ref('{name}')") for name in ("orders", "fitted", "summary"))
    timed = spec | {"time": "day", "codes": "fresh", "encoders": [*ENCODERS, PAST]}
    return {
        "fit": call("fit", orders, timed, as_of=200),
        "summarize": call("summarize", orders, timed, "day"),
        "fit_transform": call("fit_transform", orders, timed),
        "transform": call("transform", Jinja("ref('later')"), timed, fitted),
        "mapping": call("mapping", fitted, timed),
        "fit_from_summary": call("fit_from_summary", summary, timed, as_of=200),
        "cross_validation": call("cross_validation", orders, spec, folds=2),
        "report": call("report", orders, spec),
    }


@pytest.fixture(scope="module", params=["plain", "many_partitions", "two_partitions", "stacked"])
def views(request, module_project):
    spec = PLAIN | PARTITIONS.get(request.param, {})
    tables = {"orders": ORDERS, "fitted": models(spec)["fit"], "summary": models(spec)["summarize"]}
    tables["later"] = ORDERS.replace("i % 100 as day", "200 as day")
    module_project.write({f"models/{name}.sql": sql for name, sql in tables.items()})
    module_project.write(
        {f"models/{name}_view.sql": "{{ config(materialized='view') }}" + sql for name, sql in models(spec).items()}
    )
    module_project.dbt("run", vars={"dbt_encoders_stack_above": 0} if request.param == "stacked" else {})
    return module_project


def rejected_pairs(step):
    own = step.get("Rows Removed by Join Filter", 0) * step["Actual Loops"]
    return own + sum(map(rejected_pairs, step.get("Plans", [])))


@pytest.mark.parametrize("verb", models(PLAIN))
def test_joins_are_not_quadratic(views, verb):
    explained = views.sql(f"explain (analyze, timing off, format json) select * from {views.relation(verb)}_view")
    assert rejected_pairs(explained.rows[0]["QUERY PLAN"][0]["Plan"]) < 30 * ROWS


def test_jit_is_off_for_a_model_of_the_package_alone_and_its_own_hook_still_runs(project, monkeypatch):
    monkeypatch.delenv("PGOPTIONS")
    settings = "current_setting('jit') as jit, current_setting('work_mem') as memory"
    encoded = call("fit_transform", Jinja("ref('orders')"), PLAIN)
    own = "{{ config(pre_hook=\"set local work_mem = '5MB'\") }}"
    project.write(
        {
            "models/orders.sql": ORDERS,
            "models/encoded.sql": f"{own} select distinct {settings} from ({encoded}) as encoded",
            "models/after.sql": f"select {settings} where exists (select from {{{{ ref('encoded') }}}})",
        }
    )
    project.dbt("run")
    assert project.read("encoded").rows == [{"jit": "off", "memory": "5MB"}]
    assert project.read("after").column("jit") == ["on"]
