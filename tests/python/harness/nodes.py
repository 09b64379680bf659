"""Tables and models as Python values, and Python values as Jinja."""

import datetime
import hashlib
import math
import re

DECLARED = {}


class Jinja:
    """A Jinja expression. As an argument it is passed as it stands; in an f-string it is rendered."""

    def __init__(self, expression):
        self.expression = expression

    def __str__(self):
        return "{{ " + self.expression + " }}"


def declare(node, prefix, *content):
    """Names a node by its content, so that equal ones are built once and SQL that mentions one leads back to it."""
    name = f"{prefix}_{hashlib.sha256(repr(content).encode()).hexdigest()[:12]}"
    DECLARED[name] = node
    return name


class Table(Jinja):
    """Column names with their types, and rows as tuples or dicts.

    Types: text, smallint, integer, bigint, real, double, decimal (18 digits, 4 after the point), decimal(p, s),
    boolean, date, timestamp, and arrays such as text[]. Any other is passed to the engine as written.
    """

    def __init__(self, types, rows):
        self.types = dict(types)
        tuples = [[row[name] for name in types] if isinstance(row, dict) else row for row in rows]
        self.rows = [dict(zip(types, row, strict=True)) for row in tuples]
        self.name = declare(self, "table", self.types, self.rows)
        super().__init__(f"source('data', '{self.name}')")


class Model(Jinja):
    """Jinja SQL, built as a table. The models it reads share its `vars`, but not the engine's `settings`."""

    def __init__(self, sql, vars=None, settings=None):
        self.sql = sql
        self.vars = vars or {}
        self.settings = settings or {}
        self.name = declare(self, "model", sql, self.vars, self.settings)
        super().__init__(f"ref('{self.name}')")

    def with_vars(self, **vars):
        return Model(self.sql, self.vars | vars, self.settings)

    @property
    def parents(self):
        return [DECLARED[name] for name in re.findall(r"\b(?:table|model)_[0-9a-f]{12}\b", self.sql)]


def jinja(value):
    """A Python value as a Jinja expression."""
    match value:
        case Jinja():
            return value.expression
        case dict():
            return "{" + ", ".join(f"{jinja(key)}: {jinja(item)}" for key, item in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(jinja, value)) + "]"
        case str():
            # dbt looks for block tags without regard for quotes, and dbt 2 reads no escape by number but this one.
            escaped = re.sub(r"[^ -~\U00010000-\U0010ffff]|['\\{}]", lambda found: f"\\u{ord(found[0]):04x}", value)
            return f"'{escaped}'"
        case float() if not math.isfinite(value):
            return f"fromyaml('{str(value).replace('inf', '.inf').replace('nan', '.nan')}')"
        case datetime.date():
            return f"modules.{value!r}"
        case None | bool() | int() | float():
            return str(value)
    raise TypeError(f"Jinja has no literal for {value!r}")


def call(name, /, *args, **kwargs):
    """The Jinja that calls one of the package's macros."""
    arguments = [*map(jinja, args), *(f"{key}={jinja(value)}" for key, value in kwargs.items())]
    return str(Jinja(f"dbt_encoders.{name}({', '.join(arguments)})"))


def macro(name, /, *args, **kwargs):
    """A model that is one call of one of the package's macros."""
    return Model(call(name, *args, **kwargs))
