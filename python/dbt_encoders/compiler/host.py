"""The few names that dbt gives a macro, for one dialect and with no connection."""

import datetime
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, NoReturn

from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.compiler.files import PREFIX, environment, exported, file_of_macro

Macro = Callable[..., Any]

# The adapters that dbt lets fall back on another's macros.
_PARENTS = {"databricks": ["spark"], "redshift": ["postgres"]}
_TRAITS = "__encoders_traits"


def dialects() -> list[str]:
    named = {name.removesuffix(_TRAITS) for name in file_of_macro() if name.endswith(_TRAITS)}
    return sorted((named | set(_PARENTS)) - {"default"})


class _Return(Exception):
    """Jinja has no `return`. dbt's raises, and is caught around the macro."""


def _return(value: object) -> NoReturn:
    raise _Return(value)


def _refuse(message: str) -> NoReturn:
    raise SpecError(message)


def _returning(macro: Macro) -> Macro:
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return macro(*args, **kwargs)
        except _Return as returned:
            return returned.args[0]

    return call


def _macros_of(module: object) -> dict[str, Macro]:
    found = vars(module).items()
    return {name.removeprefix(PREFIX): _returning(macro) for name, macro in found if name.startswith(PREFIX)}


class _Package:
    """`dbt_encoders`, as the macros call each other."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.__names = names

    def __getattr__(self, name: str) -> Macro:
        if name not in file_of_macro():
            raise AttributeError(name)
        macros = _macros_of(environment().get_template(file_of_macro()[name]).make_module(self.__names))
        vars(self).update(macros)
        return macros[name]


class Host:
    """`host.macros.<name>` is any macro of the package, private ones too.

    `variables` are dbt's vars, `overrides` is the text of a project's own dialect macros, and `names` are further
    globals, such as `ref` or `this`, which may replace the host's own.
    """

    def __init__(
        self,
        dialect: str,
        variables: Mapping[str, Any] | None = None,
        overrides: str = "",
        names: Mapping[str, Any] | None = None,
    ) -> None:
        if dialect not in dialects():
            raise SpecError(f"the dialect {dialect!r} is not supported. Allowed: one of {', '.join(dialects())}")
        self._prefixes = [dialect, *_PARENTS.get(dialect, []), "default"]
        self._names: dict[str, Any] = {
            "adapter": SimpleNamespace(dispatch=self._dispatch, type=lambda: dialect),
            "exceptions": SimpleNamespace(raise_compiler_error=_refuse),
            "execute": True,
            "fromjson": json.loads,
            "local_md5": lambda text: hashlib.md5(text.encode(), usedforsecurity=False).hexdigest(),
            "modules": SimpleNamespace(re=re, datetime=datetime),
            "return": _return,
            "tojson": json.dumps,
            "var": dict(variables or {}).get,
            "zip": zip,
            **(names or {}),
        }
        self.macros: Any = _Package(self._names)
        self._names["dbt_encoders"] = self.macros
        self._overrides = (
            _macros_of(environment().from_string(exported(overrides)).make_module(self._names)) if overrides else {}
        )

    def _dispatch(self, name: str, package: str) -> Macro:
        candidates = [f"{prefix}__{name}" for prefix in self._prefixes]
        own = next((self._overrides[each] for each in candidates if each in self._overrides), None)
        return own or getattr(self.macros, next(each for each in candidates if each in file_of_macro()))

    def render(self, text: str, **names: Any) -> str:
        """A model's text, as dbt would compile it. The text is code: never make it from a user's values."""
        return environment().from_string(text).render({**self._names, **self._overrides, **names})
