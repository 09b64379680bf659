"""Runs the package's macros on the engine that `tools.engines` started.

Tables and models as values
---------------------------
`built[model]` renders a model as dbt would, and runs it on the engine, after what it reads, when its result is read.

    TRAIN = Table({"id": "integer", "city": "text"}, [(1, "Oslo"), (2, "Oslo"), (3, None)])
    SPEC = {"encoders": [{"method": "count", "columns": ["city"]}]}
    FITTED = macro("fit", TRAIN, SPEC)

    @given(scored=macro("transform", TRAIN, SPEC, fitted=FITTED))    # or pytest.mark.parametrize
    def test_count(built, scored):
        assert built[scored].column("city_count_encoded", order_by="id") == [2, 2, 1]
        assert built[scored].types == {"id": "integer", "city": "text", "city_count_encoded": "bigint"}

    @given(model=Model(f"select {call('fold', 'city')} as fold from {TRAIN}"))
    def test_null_key(built, model):
        assert "NULL" in built[model].error

`macro(...)` is `Model(call(...))`. Arguments are Python values, tables, models, or `Jinja("var('x')")`. Equal
declarations are built once. A result has `rows` (dicts, in no order), `sorted(*columns)`, `column(name, order_by)`,
`columns`, `types`, `error` and `sql`, which alone runs nothing. Reading the rows of a failed model fails the test with
the message. dbt's vars come from a module's `DBT_VARS = {...}` and from `model.with_vars(...)`.
A module marked `every_plan` runs under each of the query plans in `harness.plans`.

`harness.claims`, `harness.leaks` and `harness.refusals` declare models together with what must hold of them.

Scenarios in real dbt
---------------------
The `project` fixture (`module_project` for one that a module shares) is an empty dbt project with its own schema.

    train = project.load(TRAIN, "train", event_time="day")            # (re)creates source('data', 'train')
    project.write({"models/fitted.sql": call("fit", train, SPEC), "models/schema.yml": {"models": [...]}})
    run = project.dbt("run", "--select", "fitted", vars={"day": 3})   # must succeed, unless check=False
    run.success, run.error, run.errors["fitted"], run.statuses["fitted"], run.events
    project.sql(f"delete from {project.relation('train')} where id = 1")
    project.read("fitted").rows

Engines
-------
`ENGINE` names the engine. Tests run on each, unless marked `duckdb_only` or `engines("duckdb", "postgres")`; the marks
also work on a `pytest.param` and as `pytestmark`. Those marked `slow` or `release` run only under `-m`.
BigQuery runs only the tests whose marks all name it: `engines(..., "bigquery")`, with the dots, adds it to the other
four. It has tables and tests, but no views, incremental models or statements that change rows.
"""

from harness.batch import Batch, given
from harness.nodes import Jinja, Model, Table, call, jinja, macro
from harness.project import ROOT, Project, Run
from harness.warehouse import ENGINE, Rows

__all__ = [
    "ENGINE",
    "ROOT",
    "Batch",
    "Jinja",
    "Model",
    "Project",
    "Rows",
    "Run",
    "Table",
    "call",
    "given",
    "jinja",
    "macro",
]
