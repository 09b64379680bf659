"""The command `dbt-encoders`. It loads dbt and DuckDB only to run a job, so `--help` works without them."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from dbt_encoders import __version__

FILES_EXTRA = ("duckdb", "yaml", "dbt", "dbt.cli", "dbt.adapters", "dbt.adapters.duckdb")
SAMPLE = """\
A job file, with paths relative to itself:

  train: train.csv
  test: test.csv
  output: encoded
  format: csv
  number_rows: true
  spec:
    target: churned
    encoders:
      - {method: out_of_fold, columns: [country, device]}

docs/files.md in the package's repository lists every key."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dbt-encoders", description="Turn categorical columns into numbers.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    summary = "encode CSV, Parquet or JSON Lines files, with no warehouse"
    encode = parser.add_subparsers(title="commands", dest="command", required=True).add_parser(
        "encode", help=summary, description=summary, epilog=SAMPLE, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    encode.add_argument("job", help="a YAML file that names the input files, the spec and the output folder")
    return parser


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    job = parser.parse_args(arguments).job
    if not job:
        parser.error("name one job file, as in `dbt-encoders encode job.yml` or `make encode JOB=job.yml`")
    if not all(map(find_spec, FILES_EXTRA)):
        remedy = "Install the package again with its extra `files`, as in: pip install 'PATH_OF_WHEEL_OR_CLONE[files]'"
        print(f"Error: encoding files needs dbt and DuckDB. {remedy}", file=sys.stderr)
        return 1
    from dbt_encoders.files.command import run

    return run(Path(job))


if __name__ == "__main__":
    sys.exit(main())
