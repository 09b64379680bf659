"""Renders texts of Jinja under dbt 1 and under dbt 2's parser, for several dialects in one call.

Both run on the DuckDB adapter. The project's own dialect macros lead to those of the dialect that names the model.
"""

import json
import re

from harness import ROOT
from harness.dbt_2 import dbt_2

# The prefixes that dbt tries for each adapter, before `default`.
DIALECTS = {
    **{name: [name] for name in ["duckdb", "postgres", "spark", "trino", "bigquery", "snowflake"]},
    "databricks": ["databricks", "spark"],
    "redshift": ["redshift", "postgres"],
}
BETWEEN = "<<<next>>>"


def routing():
    sources = "".join(file.read_text("utf-8") for file in (ROOT / "macros" / "dialect").rglob("*.sql"))
    lines = []
    for name, parameters in re.findall(r"macro default__(encoders_\w+)\((.*?)\)", sources):
        lines.append(f"{{% macro duckdb__{name}({parameters}) %}}")
        for dialect, prefixes in DIALECTS.items():
            prefix = next(each for each in [*prefixes, "default"] if f"macro {each}__{name}(" in sources)
            target = f"dbt_encoders.{prefix}__{name}({re.sub('=[^,]+', '', parameters)})"
            lines.append(f"{{% if model.name == '{dialect}' %}}{{{{ return({target}) }}}}{{% endif %}}")
        lines.append("{% endmacro %}")
    return "\n".join(lines)


def prepare(project, texts, opening, closing):
    """A model for each dialect, with its texts between `opening` and `closing`."""
    project.configure(dispatch=[{"macro_namespace": "dbt_encoders", "search_order": ["user_project", "dbt_encoders"]}])
    project.write({"macros/dialect.sql": routing()})
    project.write({f"models/{name}.sql": opening + BETWEEN.join(each) + closing for name, each in texts.items()})


def by_dbt_1(project, texts, vars):
    """`texts` and the result have a list for each dialect."""
    prepare(project, texts, "{% if execute %}", "{% endif %}")
    nodes = project.dbt("compile", vars=vars).nodes
    return {dialect: nodes[dialect].node.compiled_code.split(BETWEEN) for dialect in texts}


def parse_by_dbt_2(project):
    (project.path / "packages.yml").unlink(missing_ok=True)
    return dbt_2(project.path, "parse", check=False)


def by_dbt_2(project, texts, vars, execute=True):
    """The parser compiles nothing, but its manifest holds what a model puts in its config. It never sets `execute`,
    so the project's copy of the macros reads `true` in its place."""
    for file in (project.path / "dbt_packages").rglob("*.sql") if execute else []:
        file.write_text(re.sub(r"\b(if|not|and|or) execute\b", r"\1 true", file.read_text("utf-8")), "utf-8")
    project.configure(vars=vars)
    prepare(project, texts, "{% set sql %}", "{% endset %}{{ config(meta={'sql': sql}) }} select 1")
    done = parse_by_dbt_2(project)
    assert done.returncode == 0, done.stdout
    nodes = json.loads((project.path / "target" / "manifest.json").read_text("utf-8"))["nodes"]
    return {name: nodes[f"model.user_project.{name}"]["config"]["meta"]["sql"].split(BETWEEN) for name in texts}
