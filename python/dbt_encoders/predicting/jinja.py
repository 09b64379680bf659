"""The one place where users' text enters the files. It stays a value of Jinja's, which the macros quote for SQL."""

import json
import re
from typing import Any

WIDTH = 116


def literal(value: Any, indent: str = "    ") -> str:
    """On one line if it fits, and else with a line for each item."""
    if not isinstance(value, dict | list):
        # Jinja takes these for line breaks. dbt looks for tags, and dbt 2 for fields, inside a text too.
        text = "none" if value is None else json.dumps(value, ensure_ascii=False)
        return re.sub("[\x85\u2028\u2029{}]", lambda found: f"\\u{ord(found[0]):04x}", text)
    inner = indent + "    "
    if isinstance(value, dict):
        start, items, end = "{", [f"{literal(key)}: {literal(each, inner)}" for key, each in value.items()], "}"
    else:
        start, items, end = "[", [literal(each, inner) for each in value], "]"
    line = start + ", ".join(items) + end
    if "\n" not in line and len(inner + line) <= WIDTH:
        return line
    return start + "".join(f"\n{inner}{item}," for item in items) + f"\n{indent}{end}"


def macro(name: str, comment: str, value: Any) -> str:
    return f"{{#- {comment} -#}}\n{{% macro {name}() %}}\n    {{% do return({literal(value)}) %}}\n{{% endmacro %}}\n"


def column(name: str, spec: dict[str, Any]) -> str:
    """A column's name in a model's own SQL."""
    if re.search('["`\\\\\n]', name):
        raise ValueError(f"The name {name!r} holds a quote, a backslash or a line break. Rename that column.")
    is_plain = re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name) and not spec.get("quote")
    return name if is_plain else f"{{{{ adapter.quote({literal(name)}) }}}}"
