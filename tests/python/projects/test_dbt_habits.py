"""The macros under dbt's own materializations, flags and checks."""

from datetime import datetime

import pytest
from harness import ROOT, Jinja, Model, Project, Table, call, given, jinja, macro
from harness.installed import SCORED_VALUES, SPEC, TRAIN, TRAINING_VALUES, release, three_verbs

FITTED = macro("fit", TRAIN, SPEC)
COPY = Model(f"select * from {TRAIN}")


def in_ctes(verb):
    """With CTE names that a package might well have picked for itself."""
    return Model(
        f"with source as (select * from {TRAIN}), levels as ({call('fit', 'source', SPEC)}), final as ({verb})"
        " select * from final"
    )


USES = {
    "source": [macro("fit_transform", TRAIN, SPEC), macro("transform", TRAIN, SPEC, fitted=FITTED, allow_leak=True)],
    "table": [
        macro("fit_transform", COPY, SPEC),
        macro("transform", COPY, SPEC, macro("fit", COPY, SPEC), allow_leak=True),
    ],
    "cte": [
        in_ctes(call("fit_transform", "source", SPEC)),
        in_ctes(call("transform", "source", SPEC, fitted="levels", allow_leak=True)),
    ],
}


def assert_worked_example(trained, scored):
    assert trained.column("user_id_mean", order_by="id") == pytest.approx(TRAINING_VALUES)
    assert scored.column("user_id_mean") == SCORED_VALUES
    assert trained.columns == scored.columns == [*TRAIN.types, "user_id_mean"]


@pytest.mark.parametrize(("trained", "scored"), USES.values(), ids=USES)
def test_verbs_work_as_and_on(built, trained, scored):
    assert_worked_example(built[trained], built[scored])


def test_verbs_work_as_and_on_views_and_ephemeral_models(project):
    """The verbs and their input all have one materialization; a table reads the result."""
    source, kinds = project.load(TRAIN, "train"), ("view", "ephemeral")
    for kind in kinds:
        train, fitted = Jinja(f"ref('{kind}_train')"), Jinja(f"ref('{kind}_fitted')")
        models = {
            "train": f"select * from {source}",
            "fitted": call("fit", train, SPEC),
            "trained": call("fit_transform", train, SPEC),
            "scored": call("transform", train, SPEC, fitted=fitted, allow_leak=True),
        }
        for name, sql in models.items():
            project.write({f"models/{kind}_{name}.sql": f"{{{{ config(materialized='{kind}') }}}}\n{sql}"})
        for name in ("trained", "scored"):
            project.write({f"models/{name}_from_{kind}.sql": f"select * from {{{{ ref('{kind}_{name}') }}}}"})
    project.dbt("run")
    for kind in kinds:
        assert_worked_example(project.read(f"trained_from_{kind}"), project.read(f"scored_from_{kind}"))


FIRST_PASS = call("fit_transform", TRAIN, SPEC)
SECOND_PASS = call("fit_transform", "first_pass", {"encoders": [{"method": "count", "columns": ["response"]}]})


@given(model=Model(f"with first_pass as ({FIRST_PASS}) select * from ({SECOND_PASS}) as second_pass"))
def test_one_call_reads_another_in_the_same_model(built, model):
    assert built[model].column("user_id_mean", order_by="id") == pytest.approx(TRAINING_VALUES)
    assert built[model].column("response_count_encoded") == [2] * 4


@pytest.mark.duckdb_only
def test_a_call_in_a_hook_runs_in_quotes_or_on_a_name_and_else_says_so(project):
    def hooked(hook):
        return f"{{{{ config(materialized='table', post_hook={hook}) }}}} select * from {train}"

    train, fit = project.load(TRAIN, "train"), "dbt_encoders.fit({}, var('spec'))"
    project.configure(vars={"spec": SPEC})
    project.write(
        {
            "models/quoted.sql": hooked(
                f'"create table {project.relation("from_quoted")} as {{{{ {fit.format("this")} }}}}"'
            ),
            "models/named.sql": hooked(fit.format(jinja(project.relation("train")))),
            "models/bare.sql": hooked(fit.format("this")),
        }
    )
    errors = project.dbt("run", check=False).errors
    assert list(errors) == ["bare"]
    assert "in_a_hook_put_the_call_in_quotes" in errors["bare"]
    assert {row["row_kind"] for row in project.read("from_quoted").rows} >= {"level", "unseen"}


def test_incremental_transform_scores_only_new_rows(project):
    live = project.load(Table({"id": "integer", "user_id": "text"}, [(5, "A1")]), "live")
    scored = f"""
        {{{{ config(materialized='incremental') }}}}
        with new_rows as (
            select * from {live}
            {{% if is_incremental() %}} where id > (select max(id) from {{{{ this }}}}) {{% endif %}}
        )
        select * from ({call("transform", "new_rows", SPEC, fitted=Jinja("ref('fitted')"))}) as encoded
    """
    project.write({"models/fitted.sql": call("fit", project.load(TRAIN, "train"), SPEC), "models/scored.sql": scored})
    project.dbt("run")
    project.sql(f"insert into {project.relation('train')} values (7, 'A1', 1)")
    project.sql(f"insert into {project.relation('live')} values (6, 'A1')")
    project.dbt("run")
    assert project.read("scored").column("user_id_mean", order_by="id") == pytest.approx([2 / 4, 3 / 5])


@pytest.fixture(scope="module")
def verbs(module_project):
    """The three verbs on the worked example, and on one later row that `--sample` leaves out."""
    days = [datetime(2024, 1, day) for day in (2, 3, 4, 5, 25)]
    rows = [*TRAIN.rows, {"id": 5, "user_id": "A1", "response": 1}]
    dated = Table(TRAIN.types | {"day": "timestamp"}, [row | {"day": day} for row, day in zip(rows, days, strict=True)])
    module_project.write(three_verbs(module_project.load(dated, "train", event_time="day")))
    return module_project


def test_empty_flag_builds_the_columns_and_no_rows(verbs):
    verbs.dbt("run", "--empty")
    for name in ("trained", "scored"):
        assert verbs.read(name).rows == []
        assert verbs.read(name).types["user_id_mean"] == "double"


def test_sample_flag_learns_from_the_sample(verbs):
    verbs.dbt("run", "--sample", "{'start': '2024-01-01', 'end': '2024-01-10'}")
    assert verbs.read("trained").column("user_id_mean", order_by="id") == pytest.approx(TRAINING_VALUES)
    assert verbs.read("scored").column("user_id_mean") == SCORED_VALUES


@pytest.mark.duckdb_only
def test_docs_generate_describes_the_macros_and_lists_the_outputs(verbs):
    verbs.dbt("run")
    catalog = verbs.dbt("docs", "generate").result
    assert "user_id_mean" in catalog.nodes["model.user_project.scored"].columns
    macros = [each for each in verbs.dbt("parse").result.macros.values() if each.package_name == "dbt_encoders"]
    public = [each for each in macros if not each.name.startswith("_") and "__" not in each.name]
    assert {"fit", "fit_transform", "transform"} <= {each.name for each in public}
    assert [each.name for each in public if not each.description] == []


def test_unit_tests_and_contracts_hold_the_models_to_their_values_and_types(project):
    def unit_test(name, values):
        rows = [{"id": row["id"], "user_id_count_encoded": value} for row, value in zip(mocked, values, strict=True)]
        inputs = [{"input": "source('data', 'train')", "rows": mocked}]
        return {"name": name, "model": "trained", "given": inputs, "expect": {"rows": rows}}

    def contract(name, **outputs):
        types = TRAIN.types | outputs
        columns = [{"name": column, "data_type": project.warehouse.type(kind)} for column, kind in types.items()]
        return {"name": name, "config": {"contract": {"enforced": True}}, "columns": columns}

    mocked = [{"id": 1, "user_id": "B", "response": 1}, {"id": 2, "user_id": "B", "response": 0}, {"id": 3}]
    spec = SPEC | {"encoders": [*SPEC["encoders"], {"method": "count", "columns": ["user_id"]}]}
    models = three_verbs(project.load(TRAIN, "train"), spec)
    contracts = [
        contract("trained", user_id_mean="double", user_id_count_encoded="bigint"),
        contract("scored", user_id_mean="double", user_id_count_encoded="bigint"),
        contract("mistyped", user_id_mean="text", user_id_count_encoded="bigint"),
    ]
    schema = {"models": contracts, "unit_tests": [unit_test("right", [2, 2, 1]), unit_test("wrong", [4, 4, 4])]}
    project.write(models | {"models/mistyped.sql": models["models/trained.sql"], "models/schema.yml": schema})

    run = project.dbt("run", check=False)
    assert list(run.errors) == ["mistyped"], run.error
    assert "data type mismatch" in run.errors["mistyped"]
    assert project.read("scored").column("user_id_mean") == SCORED_VALUES
    tests = project.dbt("test", check=False)
    assert tests.statuses == {"right": "pass", "wrong": "fail"}, tests.error


@pytest.mark.duckdb_only
def test_the_whole_package_raises_no_warning(tmp_path):
    project = Project(tmp_path / "project", install=False)
    release(project.path / "dbt_packages" / "dbt_encoders")
    project.write({"packages.yml": {"packages": [{"local": str(ROOT)}]}})
    project.configure(flags={"validate_macro_args": True})
    project.write(three_verbs(project.load(TRAIN)))
    run = project.dbt("build", "--show-all-deprecations")
    assert len(run.statuses) == 3
    assert [event.info.msg for event in run.events if event.info.level == "warn"] == []
