"""`previous=this` is refused where the adapter would drop or empty the table before the fit reads it.

The settings are those that each adapter's `table` materialization reads. Only Trino and Spark are the real adapters.
"""

from types import SimpleNamespace

import pytest
from harness import ENGINE, Jinja, Table, call

from dbt_encoders import SpecError
from dbt_encoders.compiler.host import Host

SPEC = {"codes": "kept", "encoders": [{"method": "label", "columns": ["city"]}]}
V2 = {"use_materialization_v2": True}


class Relation(SimpleNamespace):
    is_cte = is_delta = is_iceberg = False
    table_format, cluster_by = "DEFAULT", None

    def __str__(self):
        return "the_old_fit"


def fit(dialect, config, old, full_refresh=False):
    this, old = Relation(), None if old is None else Relation(**old)
    settings = SimpleNamespace(get=({"materialized": "table"} | config).get, model=config)
    names = {"this": this, "config": settings, "load_relation": lambda _: old}
    host = Host(dialect, names=names | {"should_full_refresh": lambda: full_refresh})
    vars(host._names["adapter"]).update(
        behavior=SimpleNamespace(use_materialization_v2=SimpleNamespace(no_warn=V2.items() <= config.items())),
        parse_partition_by=lambda given: given,
        is_replaceable=lambda table, partition_by, cluster_by: table.cluster_by == cluster_by,
        build_catalog_relation=lambda model: SimpleNamespace(
            catalog_type=model["catalog_name"], table_format="ICEBERG"
        ),
    )
    return host.macros.fit("train", SPEC, previous=this)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("dialect", "config", "old", "remedy"),
    [
        ("databricks", V2, {}, "use_safer_relation_operations=true"),
        ("databricks", V2, None, "use_safer_relation_operations=true"),
        ("databricks", {"file_format": "parquet"}, {}, "file_format='delta'"),
        ("spark", {"file_format": "delta"}, {"is_iceberg": True}, "Convert the table"),
        ("bigquery", {"cluster_by": "encoding"}, {}, "Keep the partition_by and cluster_by"),
        ("snowflake", {"table_format": "iceberg"}, {}, "Keep the table_format"),
        ("snowflake", {}, {"table_format": "ICEBERG"}, "Keep the table_format"),
        ("snowflake", {"catalog_name": "ICEBERG_REST"}, None, "outside the catalog-linked"),
    ],
)
def test_refused_unless_the_codes_start_anew(dialect, config, old, remedy):
    with pytest.raises(SpecError, match=f"would lose its codes.*{remedy}"):
        fit(dialect, config, old)
    assert "the_old_fit" not in fit(dialect, config, old, full_refresh=True)


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("dialect", "config", "old"),
    [
        *[(dialect, {}, {}) for dialect in ["databricks", "bigquery", "snowflake", "redshift", "trino"]],
        ("databricks", V2 | {"use_safer_relation_operations": True}, {}),
        ("spark", {"file_format": "delta"}, {"is_delta": True}),
        ("trino", {"on_table_exists": "replace"}, {}),
        ("snowflake", {"catalog_name": "BUILT_IN"}, {"table_format": "ICEBERG"}),
    ],
)
def test_the_old_table_is_read_where_it_lasts(dialect, config, old):
    assert "the_old_fit" in fit(dialect, config, old)


@pytest.mark.engines("spark", "trino")
def test_a_real_adapter_that_drops_first(project):
    train = project.load(Table({"city": "text"}, [("Oslo",)]))
    config = {"spark": "", "trino": "{{ config(on_table_exists='drop') }}"}[ENGINE]
    project.write({"models/fitted.sql": config + call("fit", train, SPEC, previous=Jinja("this"))})
    assert "would lose its codes" in project.dbt("run", check=False).errors["fitted"]
