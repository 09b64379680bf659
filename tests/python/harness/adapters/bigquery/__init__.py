"""A dbt adapter of the type `bigquery` over the tests' ZetaSQL, so that dbt dispatches to BigQuery's dialect.

It is not dbt-bigquery. dbt's default materializations run on it: tables and tests, but no views or incremental models.
"""

import os
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar

from dbt.adapters.base import AdapterPlugin, BaseRelation, Column
from dbt.adapters.contracts.connection import AdapterResponse, ConnectionState, Credentials
from dbt.adapters.sql import SQLAdapter, SQLConnectionManager
from dbt_common.clients.agate_helper import table_from_data_flat
from dbt_common.exceptions import DbtDatabaseError
from harness.googlesql import QueryError
from harness.warehouse import warehouse


@dataclass
class NoCredentials(Credentials):
    type = "bigquery"
    unique_field = "local"

    def _connection_keys(self):
        return ("database", "schema")


class Connections(SQLConnectionManager):
    TYPE = "bigquery"

    @classmethod
    def open(cls, connection):
        connection.handle, connection.state = None, ConnectionState.OPEN
        return connection

    @contextmanager
    def exception_handler(self, sql):
        try:
            yield
        except QueryError as error:
            raise DbtDatabaseError(str(error)) from error

    def execute(self, sql, auto_begin=False, fetch=False, limit=None):
        with self.exception_handler(sql):
            columns, rows = warehouse().execute(sql)
        names = [name for name, _ in columns]
        return self.get_response(None), table_from_data_flat(self.process_results(names, rows), names)

    @classmethod
    def get_response(cls, cursor):
        return AdapterResponse(_message="OK")

    def begin(self):
        """As in dbt-bigquery, there are no transactions."""

    def commit(self):
        pass

    def cancel(self, connection):
        pass


@dataclass(frozen=True, eq=False, repr=False)
class Relation(BaseRelation):
    quote_character: str = "`"

    def render(self):
        return f"`{path(self)}`"


class TypedColumn(Column):
    TYPE_LABELS: ClassVar = {"TEXT": "STRING", "FLOAT": "FLOAT64", "INTEGER": "INT64"}


def path(relation):
    return f"{relation.schema}.{relation.identifier}"


class BigQueryAdapter(SQLAdapter):
    ConnectionManager, Relation, Column = Connections, Relation, TypedColumn

    @classmethod
    def date_function(cls):
        return "current_datetime()"

    @classmethod
    def quote(cls, identifier):
        return warehouse().quote(identifier)

    def list_schemas(self, database):
        return []

    def create_schema(self, relation):
        """A schema is only the start of a table's name."""

    def list_relations_without_caching(self, schema_relation):
        paths = [name.split(".") for name in warehouse().database.tables]
        return [
            Relation.create(schema_relation.database, schema, name, type="table")
            for schema, name in paths
            if schema == schema_relation.schema
        ]

    def get_columns_in_relation(self, relation):
        columns, _ = warehouse().execute(f"select * from {relation} limit 0")
        return [TypedColumn(name, kind) for name, kind in columns]

    def rename_relation(self, from_relation, to_relation):
        self.cache_renamed(from_relation, to_relation)
        tables = warehouse().database.tables
        tables[path(to_relation)] = tables.pop(path(from_relation))

    def drop_relation(self, relation):
        self.cache_dropped(relation)
        self.execute(f"drop table if exists {relation}")


Plugin = AdapterPlugin(
    BigQueryAdapter, NoCredentials, include_path=os.environ["DBT_ENCODERS_ADAPTER_PROJECT"], project_name="dbt_bigquery"
)
