"""The command `dbt-encoders`. Each subcommand loads its own dependencies, so `--help` works without them."""

import argparse
import io
import logging
import sys
from pathlib import Path

from dbt_encoders import SpecError, __version__
from dbt_encoders.compiler import command
from dbt_encoders.extras import require
from dbt_encoders.files.errors import JobError
from dbt_encoders.files.signals import stoppable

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
    commands = parser.add_subparsers(title="commands", dest="command", required=True)

    def add(name: str, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        plain = argparse.RawDescriptionHelpFormatter
        return commands.add_parser(name, help=summary, description=summary, epilog=epilog, formatter_class=plain)

    encode = add("encode", "encode CSV, Parquet or JSON Lines files, with no warehouse", SAMPLE)
    encode.add_argument("job", help="a YAML file that names the input files, the spec and the output folder")
    encode.set_defaults(run=_encode)
    propose = add("propose", "read a file, and print a job with a spec that suits it")
    propose.add_argument("file", help="the training rows: CSV, Parquet or JSON Lines")
    propose.add_argument("--target", required=True, help="the column to predict")
    propose.add_argument("--time", help="the column that says when each row happened")
    propose.add_argument("--delay", help="how long after its time an outcome is known, such as '{days: 7}'")
    propose.add_argument("--row-id", nargs="+", default=[], metavar="COLUMN", help="what tells rows apart")
    propose.add_argument("--exclude", nargs="+", default=[], metavar="COLUMN", help="columns to leave out")
    propose.add_argument("--group-by", nargs="+", default=[], metavar="COLUMN", help="new rows come from new groups")
    propose.add_argument("--kinds", default="", help="what to take columns for, such as '{zip: category}'")
    propose.add_argument("--events", default="", help="tables of events, such as '{orders: orders.csv}'")
    propose.add_argument("--max-outputs", type=int, help="the most outputs to make (100, or two for each column)")
    propose.add_argument("--search", action="store_true", help="add ratios, group means and crosses that help a model")
    propose.add_argument("--csv", default="", help="a job's `csv` options, such as '{encoding: cp1252}'")
    propose.set_defaults(run=_propose)
    command.add_verbs(add("sql", "print the SQL of a macro, without dbt"))
    return parser


def _encode(given: argparse.Namespace) -> str:
    if not given.job:
        raise JobError("name one job file, as in `dbt-encoders encode job.yml` or `make encode JOB=job.yml`")
    require("files", "Encoding files", "duckdb", "jinja2", "yaml")
    from dbt_encoders.files.job import read_job
    from dbt_encoders.files.pipeline import encode

    written = encode(read_job(Path(given.job).expanduser()))
    return "\n".join(f"Wrote {rows:,} rows to {path}" for path, rows in written.items())


def _propose(given: argparse.Namespace) -> str:
    require("files", "Reading files", "duckdb", "jinja2", "yaml")
    if given.search:
        require("frames", "--search", "narwhals", "pyarrow", "sklearn")
    from dbt_encoders.files.proposal import proposed_job

    return proposed_job(**{name: value for name, value in vars(given).items() if name not in ("command", "run")})


def main(arguments: list[str] | None = None) -> int:
    given = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # jobs and SQL are UTF-8, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    logger, notes = logging.getLogger("dbt_encoders"), logging.StreamHandler()
    notes.setFormatter(logging.Formatter("Note: %(message)s"))
    logger.addHandler(notes)
    with stoppable() as signals:
        try:
            print(given.run(given))
        except BaseException as error:
            if signals:
                return 128 + signals[0]
            if not isinstance(error, JobError | SpecError | OSError | ImportError):
                raise
            print(f"Error: {error}", file=sys.stderr)
            return 1
        finally:
            logger.removeHandler(notes)
    return 0


if __name__ == "__main__":
    sys.exit(main())
