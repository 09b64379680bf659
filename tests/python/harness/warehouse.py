"""Each engine's dbt profile, and a direct connection: dbt's own seeds and results change values on the way."""

import functools
import os
import tempfile
import uuid
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

ENGINE = os.environ.get("DBT_ENCODERS_ENGINE", "duckdb")
ZONE = {"spark": "spark.sql.session.timeZone"}.get(ENGINE, "timezone")
# dbt-spark turns it off, and Databricks has it on.
ANSI = "spark.sql.ansi.enabled"


@dataclass
class Rows:
    """The result of a query. `types` are in column order, under the names that `Table` uses."""

    types: dict
    rows: list

    @property
    def columns(self):
        return list(self.types)

    def sorted(self, *columns):
        """The rows in the order of these columns, NULL last."""
        return sorted(self.rows, key=lambda row: [(row[name] is None, row[name]) for name in columns])

    def column(self, name, order_by=None):
        return [row[name] for row in (self.sorted(order_by) if order_by else self.rows)]


class Warehouse:
    """What the engines share. `spellings` holds the types that an engine calls by another name, and `errors` are
    the exceptions by which it refuses a query."""

    spellings = (("text", "varchar"),)
    array_type, array_value = "{}[]", "array[{}]"

    def quote(self, name):
        return '"' + name.replace('"', '""') + '"'

    def literal(self, text):
        return "'" + text.replace("'", "''") + "'"

    def relation(self, schema, name):
        return f"{schema}.{name}"

    def execute(self, *statements):
        """Runs them on one connection. Returns the (name, type) of each column of the last, and its rows."""
        with closing(self.connect()) as connection:
            cursor = connection.cursor()
            for sql in statements:
                cursor.execute(sql)
                rows = cursor.fetchall()
            return [(column[0], str(column[1])) for column in cursor.description or []], rows

    def set(self, name, value):
        return f"set {name} = '{value}'"

    def execute_under(self, settings, sql):
        try:
            self.execute(*(self.set(name, value) for name, value in settings.items()), sql)
        finally:
            for name in settings:
                self.reset(name)

    def reset(self, name):
        """Most settings end with their connection."""

    def query(self, sql):
        columns, rows = self.execute(sql)
        common = {spelling.split("(")[0]: name for name, spelling in self.spellings}
        bare = {name: kind.lower().split("(")[0] for name, kind in columns}
        types = {name: common.get(kind, kind) for name, kind in bare.items()}
        return Rows(types, [dict(zip(types, row, strict=True)) for row in rows])

    def type(self, name):
        if name.endswith("[]"):
            return self.array_type.format(self.type(name[:-2]))
        return "decimal(18, 4)" if name == "decimal" else dict(self.spellings).get(name, name)

    def select(self, table):
        """A select of the table's rows. Every value travels as text, which each engine casts exactly."""
        rows = table.rows or [dict.fromkeys(table.types)]
        values = ", ".join("(" + ", ".join(map(self.value, row.values())) + ")" for row in rows)
        aliases = [f"c{position}" for position in range(len(table.types))]
        casts = ", ".join(
            f"cast({alias} as {self.type(kind)}) as {self.quote(name)}"
            for alias, (name, kind) in zip(aliases, table.types.items(), strict=True)
        )
        return f"select {casts} from (values {values}) as v ({', '.join(aliases)}) where {bool(table.rows)}"

    def value(self, value):
        if value is None:
            return "null"
        if isinstance(value, list):
            return f"cast({self.array_value.format(', '.join(map(self.value, value)))} as {self.type('text[]')})"
        if isinstance(value, float):
            return self.literal(str(value).replace("inf", "Infinity").replace("nan", "NaN"))
        return self.literal(str(value).lower() if isinstance(value, bool) else str(value))


class DuckDB(Warehouse):
    spellings = (("text", "varchar"), ("real", "float"))

    def __init__(self):
        import duckdb

        self.errors = duckdb.Error
        self.folder = tempfile.TemporaryDirectory()
        self.profile = {"type": "duckdb", "path": str(Path(self.folder.name) / "tests.duckdb"), "threads": 1}
        # Held open, so that the file is not opened and checkpointed again for each query.
        self.connection = self.connect()
        # Each of pytest's workers has a core.
        self.connection.execute("set threads = 1")

    def connect(self):
        import duckdb

        return duckdb.connect(self.profile["path"])

    def reset(self, name):
        self.execute(self.set(name, "UTC") if name == ZONE else f"reset {name}")

    def literal(self, text):
        return super().literal(text).replace("\0", "' || chr(0) || '")


class Postgres(Warehouse):
    spellings = (("double", "double precision"),)

    def __init__(self):
        import psycopg2

        self.errors = psycopg2.DatabaseError
        self.address = {"host": "127.0.0.1", "port": port(), "user": "dbt", "password": "", "dbname": "postgres"}
        self.profile = {"type": "postgres", "threads": 1, **self.address}

    def execute(self, *statements):
        import psycopg2

        with closing(psycopg2.connect(**self.address)) as connection, connection, connection.cursor() as cursor:
            for sql in statements:
                cursor.execute(sql)
            if cursor.description is None:
                return [], []
            columns, rows = cursor.description, cursor.fetchall()
            cursor.execute("select oid, format_type(oid, null) from unnest(%s) as oid", [[c[1] for c in columns]])
            common = {"numeric": "decimal", "timestamp without time zone": "timestamp", "character varying": "text"}
            names = {oid: common.get(name, name) for oid, name in cursor}
            return [(column[0], names[column[1]]) for column in columns], rows


class Spark(Warehouse):
    spellings = (("text", "string"), ("integer", "int"), ("real", "float"))
    array_type, array_value = "array<{}>", "array({})"

    def __init__(self):
        from py4j.protocol import Py4JJavaError
        from pyspark.errors import PySparkException
        from pyspark.sql import SparkSession

        self.errors = (PySparkException, Py4JJavaError)
        # dbt finds this session, since it runs in the same process.
        self.folder = tempfile.TemporaryDirectory()
        self.session = SparkSession.builder.config("spark.sql.warehouse.dir", self.folder.name).getOrCreate()
        self.profile = {"type": "spark", "method": "session", "host": "localhost", "threads": 2}
        # dbt would ask for Hive's catalog, which is slow to start.
        self.profile["server_side_parameters"] = {"spark.sql.catalogImplementation": "in-memory"}
        self.reset(ANSI)

    def quote(self, name):
        return "`" + name.replace("`", "``") + "`"

    def literal(self, text):
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("$", "\\u0024") + "'"

    def execute(self, *statements):
        for sql in statements:
            frame = self.session.sql(sql)
        return frame.dtypes, frame.collect()

    def set(self, name, value):
        return f"set {name} = {value}"

    def reset(self, name):
        usual = {ZONE: "UTC", ANSI: "false"}
        self.execute(self.set(name, usual[name]) if name in usual else f"reset {name}")


class Trino(Warehouse):
    spellings = (("text", "varchar"), ("timestamp", "timestamp(6)"))
    array_type = "array({})"

    def __init__(self):
        from trino.exceptions import TrinoQueryError

        self.errors = TrinoQueryError
        self.address = {"host": "127.0.0.1", "port": port(), "user": "dbt", "catalog": "memory"}
        self.profile = {
            "type": "trino",
            "cert": True,
            "method": "none",
            "timezone": "UTC",
            "threads": 2,
            **self.address,
        }

    def connect(self):
        import trino

        return trino.dbapi.connect(**self.address, timezone="UTC")

    def set(self, name, value):
        return f"set time zone '{value}'" if name == ZONE else f"set session {name} = {value}"


class BigQuery(Warehouse):
    """ZetaSQL in this process. There is one type of integer and one of float, which read as bigint and double."""

    spellings = (
        ("text", "string"),
        ("real", "float64"),
        ("double", "float64"),
        ("bigint", "int64"),
        ("decimal", "numeric"),
        ("boolean", "bool"),
        ("timestamp", "datetime"),
        ("timestamptz", "timestamp"),
    )

    def __init__(self):
        import dbt.adapters

        from harness.googlesql import Database, QueryError

        self.errors = QueryError
        self.database = Database()
        self.execute = self.database.execute
        dbt.adapters.__path__.insert(0, str(Path(__file__).with_name("adapters")))
        self.profile = {"type": "bigquery", "database": "tests", "threads": 1}

    def quote(self, name):
        return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"

    def literal(self, text):
        return "'" + "".join(each if each.isalnum() else f"\\U{ord(each):08x}" for each in text) + "'"

    def relation(self, schema, name):
        return self.quote(f"{schema}.{name}")

    def type(self, name):
        """A cast takes no precision."""
        if name.endswith("[]"):
            return f"array<{self.type(name[:-2])}>"
        return dict(self.spellings).get(name.split("(")[0], name)

    def select(self, table):
        kinds = [self.type(kind) for kind in table.types.values()]
        fields = ", ".join(f"{self.quote(name)} {kind}" for name, kind in zip(table.types, kinds, strict=True))
        rows = [", ".join(map(self.cast, row.values(), kinds)) for row in table.rows]
        return f"select * from unnest(array<struct<{fields}>>[{', '.join(f'struct({row})' for row in rows)}])"

    def cast(self, value, kind):
        if isinstance(value, list):
            return f"{kind}[{', '.join(self.cast(element, kind[6:-1]) for element in value)}]"
        return f"cast({self.value(value)} as {kind})"


def port():
    return int(os.environ["DBT_ENCODERS_PORT"])


@functools.cache
def warehouse():
    return {"duckdb": DuckDB, "postgres": Postgres, "spark": Spark, "trino": Trino, "bigquery": BigQuery}[ENGINE]()


class Schema:
    """A new schema on the engine."""

    def __init__(self):
        self.schema = f"test_{uuid.uuid4().hex[:12]}"
        self.warehouse = warehouse()
        self.sql(f"create schema {self.schema}")

    def relation(self, name):
        return self.warehouse.relation(self.schema, name)

    def sql(self, sql):
        return self.warehouse.query(sql)

    def read(self, name):
        return self.sql(f"select * from {self.relation(name)}")

    def create(self, name, select, settings=None):
        """Stores the rows of a select. The engine's `settings` hold for this one statement."""
        self.warehouse.execute_under(settings or {}, f"create table {self.relation(name)} as\n{select}")
