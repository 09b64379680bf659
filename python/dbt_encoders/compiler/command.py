"""`dbt-encoders sql`. Each method of `Compiler` is a verb, and each of its arguments an option."""

import argparse
import inspect
import json
import re
from pathlib import Path
from typing import Any

from dbt_encoders.compiler.compiler import Compiler
from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.extras import require

HELP = {
    "relation": "the rows, as SQL: the name of a table or a CTE",
    "fitted": "the name of the table that `fit` made",
    "summary": "the name of the table that `summarize` made",
    "sums": "the name of the table that `sums` made",
    "as_of": "a number, an ISO date or time, or SQL",
    "events": "the name of a table, or several, as in '{orders: shop.orders}'",
    "previous": "the name of the fitted table whose codes are kept, or false to start anew",
    "by": "a column, or several, as in '[shop, day]'",
    "fractions": "as in '{train: 0.8, valid: 0.2}'",
}


def add_verbs(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_sql)
    verbs = parser.add_subparsers(title="verbs", dest="verb", required=True, metavar="VERB")
    for name, method in vars(Compiler).items():
        if name.startswith("_"):
            continue
        summary = method.__doc__.splitlines()[0]
        verb = verbs.add_parser(name, help=summary, description=summary)
        for argument, parameter in _parameters(name).items():
            option = "--" + argument.replace("_", "-")
            if argument in ("spec", "question"):
                verb.add_argument(argument, help=f"a YAML or JSON file that holds the {argument}")
            elif parameter.annotation is bool:
                verb.add_argument(option, action="store_true", default=None)
            else:
                kind = int if parameter.annotation is int else str
                verb.add_argument(
                    option, type=kind, required=parameter.default is parameter.empty, help=HELP.get(argument)
                )
        verb.add_argument("--dialect", default="duckdb", help="the name of a dbt adapter; duckdb by default")


def _parameters(verb: str) -> dict[str, inspect.Parameter]:
    return dict(list(inspect.signature(getattr(Compiler, verb)).parameters.items())[1:])


def _sql(given: argparse.Namespace) -> str:
    require("sql", "`dbt-encoders sql`", "jinja2", "yaml")
    typed = {name: getattr(given, name) for name in _parameters(given.verb) if getattr(given, name) is not None}
    arguments = {name: _value(name, value, given) for name, value in typed.items()}
    result = getattr(Compiler(given.dialect), given.verb)(**arguments)
    return result if isinstance(result, str) else json.dumps(result, indent=2, ensure_ascii=False)


def _value(name: str, text: Any, given: argparse.Namespace) -> Any:
    import yaml

    from dbt_encoders.compiler.host import Host
    from dbt_encoders.files.job_yaml import as_spec, parse

    if name in ("spec", "question"):
        return as_spec(parse(Path(text).expanduser()), Host(given.dialect).macros._description())
    if name == "previous" and text == "false":
        return False
    if name == "as_of" and re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:.+Z-]+)?", text):
        return f"'{text}'"  # as SQL, 2025-01-31 would be 1993
    if (
        not isinstance(text, str)
        or _parameters(given.verb)[name].annotation in (str, str | None)
        or not text.startswith(("[", "{"))
    ):
        return text
    try:
        return yaml.load(text, yaml.SafeLoader if name == "fractions" else yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise SpecError(f"--{name.replace('_', '-')} is not valid YAML: {error}") from error
