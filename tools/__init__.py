"""The Python behind the make targets."""

import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# The tools use this checkout's dbt_encoders, whether or not another is installed.
sys.path.insert(0, str(PACKAGE / "python"))
