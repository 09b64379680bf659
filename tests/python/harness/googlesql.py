"""A database in memory whose queries Google's ZetaSQL analyses and runs.

ZetaSQL stores nothing, so `create table ... as` and `drop table` are carried out here, and each query is handed the
tables that it names. A query's text is changed only by `SHORTCUTS`.
"""

import os
import re
import threading
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from unittest import mock

import wasmtime
from zetasql.core.exceptions import ServerError
from zetasql.core.wasm_client import WasmClient
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.proto.options_pb2 import LanguageOptionsProto
from zetasql.wasi._pb2.zetasql.public import options_pb2 as options
from zetasql.wasi._pb2.zetasql.public import type_pb2 as types

# ZetaSQL's released features, with `collate` added, and without those that the package must not count on in BigQuery.
ADDED = ["COLLATION_SUPPORT"]
REMOVED = [
    "AGGREGATE_FILTERING",
    "ARRAY_EQUALITY",
    "ARRAY_ORDERING",
    "CAST_DIFFERENT_ARRAY_TYPES",
    "LATERAL_JOIN",
    "LIMIT_OFFSET_EXPRESSIONS",
    "TIMESTAMP_NANOS",
    "TIMESTAMP_PICOS",
    "TIMESTAMP_PRECISION",
]
# BigQuery's other names for INT64.
INTEGERS = ["int", "smallint", "integer", "bigint", "tinyint", "byteint"]

CREATE = re.compile(r"\s*create (?:or replace )?\s*table\s+`?([\w.]+)`?\s+as\b(.*)", re.DOTALL)
DROP = re.compile(r"\s*drop table if exists `?([\w.]+)`?\s*")
# ZetaSQL works two things out again for every row, which takes minutes: a CTE that is named once, here the one row of
# checks, and a window's argument, here a row's share of `fit_id`. Every expression stays as it is.
SHORTCUTS = {
    r"(_enc_problem\) end\s+from (\w+))\)": r"\1 where exists (select 1 from \2))",
    r"(?s)select\s+\*(,\n[^\n]* as_of,\n[^\n]* sum\()(case when row_kind.*?end)(\) over[^\n]*\nfrom )(\w+)": (
        r"select * except (_share)\1_share\3(select *, \2 as _share from \4)"
    ),
}


class QueryError(Exception):
    pass


class Database:
    def __init__(self):
        self.tables = {}
        self.lock = threading.Lock()
        # The client would compile the WebAssembly again.
        with mock.patch.object(wasmtime.Module, "from_file", wasmtime.Module.deserialize_file):
            self.client = WasmClient(os.environ["DBT_ENCODERS_ZETASQL"])
        request = service.LanguageOptionsRequest(maximum_features=True)
        self.language = self.call("GetLanguageOptions", request, LanguageOptionsProto)
        self.language.product_mode = options.PRODUCT_EXTERNAL
        for name in ADDED:
            self.language.enabled_language_features.append(options.LanguageFeature.Value(f"FEATURE_{name}"))
        for name in REMOVED:
            self.language.enabled_language_features.remove(options.LanguageFeature.Value(f"FEATURE_{name}"))

    def call(self, method, request, response_type):
        try:
            with self.lock:
                return self.client.call_grpc_func(f"ZetaSqlLocalService_{method}", request, response_type)
        except ServerError as error:
            raise QueryError(error.raw_error) from None

    def execute(self, sql):
        """Returns the (name, type) of each column, and the rows."""
        if create := CREATE.fullmatch(sql):
            self.store(create[1], self.evaluate(create[2]))
        elif drop := DROP.fullmatch(sql):
            self.tables.pop(drop[1], None)
        elif not sql.startswith("create schema "):
            result = self.evaluate(sql)
            columns = [(column.name, type_name(column.type)) for column in result.prepared.columns]
            return columns, [tuple(map(python_value, row.cell)) for row in result.content.table_data.row]
        return [], []

    def store(self, name, result):
        names = [column.name.lower() for column in result.prepared.columns]
        if doubled := [name for name in names if names.count(name) > 1]:
            raise QueryError(f"A table cannot have the column {doubled[0]} more than once")
        self.tables[name] = result

    def evaluate(self, sql):
        for pattern, shorter in SHORTCUTS.items():
            sql = re.sub(pattern, shorter, sql)
        request = service.EvaluateQueryRequest(sql=sql)
        request.options.language_options.CopyFrom(self.language)
        request.options.default_timezone = "UTC"
        catalog = request.simple_catalog
        catalog.name = "tests"
        catalog.builtin_function_options.language_options.CopyFrom(self.language)
        for name in INTEGERS:
            catalog.named_type.add(name=name).type.type_kind = types.TYPE_INT64
        for name in self.tables.keys() & re.findall(r"`([\w.]+)`", sql):
            table = catalog.table.add(name=name)
            for column in self.tables[name].prepared.columns:
                table.column.add(name=column.name, type=column.type)
            request.table_content[name].CopyFrom(self.tables[name].content)
        return self.call("EvaluateQuery", request, service.EvaluateQueryResponse)


def type_name(kind):
    return types.TypeKind.Name(kind.type_kind).removeprefix("TYPE_").replace("DOUBLE", "FLOAT64")


def python_value(cell):
    field = cell.WhichOneof("value")
    value = field and getattr(cell, field)
    match field:
        case "date_value":
            return date(1970, 1, 1) + timedelta(days=value)
        case "timestamp_value":
            return value.ToDatetime(UTC)
        case "datetime_value":
            # From the left: the year, then 4 bits of month, 5 of day, 5 of hour, 6 of minute and 6 of second.
            fields = [(26, 14), (22, 4), (17, 5), (12, 5), (6, 6), (0, 6)]
            parts = [(value.bit_field_datetime_seconds >> shift) % 2**width for shift, width in fields]
            return datetime(*parts, value.nanos // 1000)
        case "numeric_value" | "bignumeric_value":
            scale = 9 if field == "numeric_value" else 38
            return Decimal(f"{int.from_bytes(value, 'little', signed=True)}e-{scale}")
        case "array_value":
            return [python_value(element) for element in value.element]
    return value
