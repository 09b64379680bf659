"""Finds the macro files, and turns each into Python when one of its macros is first called."""

import contextlib
import functools
import os
import re
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

_MODULE = Path(__file__).resolve().parent.parent
# A wheel holds the macros inside the module. A clone has them at its root.
MACROS = _MODULE / "macros" if (_MODULE / "macros").is_dir() else _MODULE.parent.parent / "macros"
# Jinja does not export a name that starts with `_`.
PREFIX = "macro_"

_OPENING = re.compile(r"({%-?\s*)(macro|test)\s+(\w+)")
_DICT_METHODS = frozenset(dir(dict))


def exported(text: str) -> str:
    """A macro file with each name prefixed. As in dbt, the generic test `x` is the macro `test_x`."""
    text = _OPENING.sub(lambda found: f"{found[1]}macro {PREFIX}{'test_' * (found[2] == 'test')}{found[3]}", text)
    return re.sub(r"({%-?\s*)endtest\b", r"\1endmacro", text)


class _Context(jinja2.runtime.Context):
    def call(self, function: Any, /, *args: Any, _loop_vars: Any = None, **kwargs: Any) -> Any:
        """Jinja's own asks at each call whether the function wants the context. None of ours does."""
        return function(*args, **kwargs)


class _Environment(jinja2.Environment):
    context_class = _Context

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Nearly every `a.b` in the macros reads a dict, which Jinja tries only after a failed `getattr`."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)


class _Cache(jinja2.FileSystemBytecodeCache):
    """Keeps the compiled files between processes, where the disk allows it."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            os.makedirs(self.directory, mode=0o700, exist_ok=True)
            super().dump_bytecode(bucket)


@functools.cache
def _texts() -> dict[str, str]:
    return {path.relative_to(MACROS).as_posix(): exported(path.read_text("utf-8")) for path in MACROS.rglob("*.sql")}


@functools.cache
def file_of_macro() -> dict[str, str]:
    """Each macro's name, with the file that holds it."""
    return {found[3].removeprefix(PREFIX): file for file, text in _texts().items() for found in _OPENING.finditer(text)}


@functools.cache
def environment() -> jinja2.Environment:
    """Jinja as dbt sets it up. It needs no sandbox: it runs the package's own files, and a spec is only data."""
    folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "dbt_encoders")
    return _Environment(
        loader=jinja2.FunctionLoader(lambda file: (_texts()[file], str(MACROS / file), None)),
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        bytecode_cache=_Cache(folder, f"jinja-{jinja2.__version__}-%s"),
    )
