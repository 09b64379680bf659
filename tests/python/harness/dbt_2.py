"""dbt 2 on DuckDB. The wheel of its parser holds the whole program, and conda-forge has the library that it loads."""

import os
import subprocess
import sysconfig
from pathlib import Path

from tools.engines.processes import INSTALLED, conda_install

PROGRAM = Path(sysconfig.get_path("scripts"), "dbt-core-experimental-parser")
OFFLINE = ["--no-version-check", "--no-send-anonymous-usage-stats"]
LIBRARY = INSTALLED / "libduckdb-1.5.1" / "lib" / "libduckdb.so"


def dbt_2(folder, command, *args, check=True):
    """Runs a command in a project's folder. The result's `stdout` has all that it printed."""
    if command != "parse" and not LIBRARY.exists():
        conda_install(LIBRARY.parents[1], "libduckdb=1.5.1")
    done = subprocess.run(
        [PROGRAM, command, *args, "--profiles-dir", ".", *OFFLINE],
        cwd=folder,
        env=os.environ | {"LD_LIBRARY_PATH": str(LIBRARY.parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0 or not check, done.stdout
    return done
