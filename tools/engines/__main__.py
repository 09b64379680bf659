"""python -m tools.engines ENGINE COMMAND...: installs and starts the engine, runs the command, and stops the engine."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from tools.engines.bigquery import bigquery
from tools.engines.postgres import postgres
from tools.engines.processes import EngineError, running
from tools.engines.spark import spark
from tools.engines.trino import trino

# DuckDB is embedded, so there is nothing to start.
ENGINES = {"duckdb": None, "postgres": postgres, "spark": spark, "trino": trino, "bigquery": bigquery}


def run(engine: str, command: list[str]) -> int:
    start = ENGINES[engine]
    with (
        tempfile.TemporaryDirectory(prefix=f"dbt_encoders_{engine}_") as folder,
        start(Path(folder)) if start else nullcontext(dict[str, str]()) as settings,
        running(command, env={**os.environ, **settings, "DBT_ENCODERS_ENGINE": engine, "TZ": "UTC"}) as process,
    ):
        return process.wait()


def main() -> int | str:
    parser = argparse.ArgumentParser(prog="python -m tools.engines", description=__doc__)
    parser.add_argument("engine", choices=ENGINES)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    if not arguments.command:
        parser.error("a command is required")
    # By default these signals would end this process and leave the server running.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        return run(arguments.engine, arguments.command)
    except (EngineError, OSError, subprocess.CalledProcessError) as error:
        return f"{arguments.engine}: {error}"


if __name__ == "__main__":
    sys.exit(main())
