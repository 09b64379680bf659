"""The Python side of the dbt package dbt_encoders."""

# dbt imports every installed module named dbt_*, to look for plugins. So this one must import quickly, and with no
# dependency.

import importlib
from typing import TYPE_CHECKING, Any

from dbt_encoders.compiler.compiler import Compiler
from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.extras import require
from dbt_encoders.serving.encoder import Encoder
from dbt_encoders.serving.errors import ExportError, RowError

if TYPE_CHECKING:
    from dbt_encoders.frames.encoder import FrameEncoder as FrameEncoder
    from dbt_encoders.frames.questions import labels as labels
    from dbt_encoders.predicting.writing import write_dbt as write_dbt

__all__ = ["Compiler", "Encoder", "ExportError", "RowError", "SpecError"]
__version__ = "0.4.0"


def __getattr__(name: str) -> Any:
    """What works on frames is imported when it is asked for, since it needs scikit-learn."""
    modules = {"FrameEncoder": "frames.encoder", "labels": "frames.questions", "write_dbt": "predicting.writing"}
    if name not in modules:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("frames", name, "duckdb", "jinja2", "narwhals", "pyarrow", "sklearn", "yaml")
    return getattr(importlib.import_module(f"dbt_encoders.{modules[name]}"), name)
