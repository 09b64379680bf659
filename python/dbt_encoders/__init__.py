"""The Python side of the dbt package dbt_encoders."""

# dbt imports every installed module named dbt_*, to look for plugins. So this one must import quickly, and with no
# dependency.

from typing import TYPE_CHECKING

from dbt_encoders.compiler.compiler import Compiler
from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.extras import require
from dbt_encoders.serving.encoder import Encoder
from dbt_encoders.serving.errors import ExportError, RowError

if TYPE_CHECKING:
    from dbt_encoders.frames.encoder import FrameEncoder as FrameEncoder

__all__ = ["Compiler", "Encoder", "ExportError", "RowError", "SpecError"]
__version__ = "0.4.0"


def __getattr__(name: str) -> type:
    """`FrameEncoder` is imported when it is asked for, since its base classes are scikit-learn's."""
    if name != "FrameEncoder":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require("frames", name, "duckdb", "jinja2", "narwhals", "pyarrow", "sklearn")
    from dbt_encoders.frames.encoder import FrameEncoder

    return FrameEncoder
