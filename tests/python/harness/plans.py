"""The query plans, which must all give the same values, each with the dbt vars that choose it."""

from harness.warehouse import ENGINE

PLANS = {
    "joined": {"dbt_encoders_stack_above": 500},
    "stacked": {"dbt_encoders_stack_above": 0},
    # Running totals cut into spans of time, as on Spark and Trino. It matters only to a spec with a time.
    "spans": {"harness_traits": {"distributed": True}},
}

# For large specs: DuckDB runs a join for each key, and all keys stacked. Other engines run the plan they choose.
JOIN_PLANS = {name: PLANS[name] for name in ("joined", "stacked")} if ENGINE == "duckdb" else {ENGINE: {}}

IS_QUICK = ENGINE in ("duckdb", "postgres")
# As a module's `DBT_VARS`, these let the models that name no plan share what the first plan's read.
FIRST_PLAN = next(iter(PLANS.values())) if IS_QUICK else {}

# A project's own dialect macro replaces the package's, as docs/engines.md describes.
TRAITS_OVERRIDE = """
{% macro ENGINE__encoders_traits() %}
    {% set traits = dbt_encoders.ENGINE__encoders_traits() %}
    {% do traits.update(var('harness_traits')) %}
    {{ return(traits) }}
{% endmacro %}
""".replace("ENGINE", ENGINE)


def plan_matters(plan, models):
    return plan != "spans" or any("'time':" in model.sql for model in models)
