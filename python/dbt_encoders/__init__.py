"""The Python side of the dbt package dbt_encoders."""

# dbt imports every installed module named dbt_*, to look for plugins. So this one must import quickly, and with no
# dependency.

from dbt_encoders.compiler.compiler import Compiler
from dbt_encoders.compiler.errors import SpecError
from dbt_encoders.serving.encoder import Encoder
from dbt_encoders.serving.errors import ExportError, RowError

__all__ = ["Compiler", "Encoder", "ExportError", "RowError", "SpecError"]
__version__ = "0.2.0"
