"""Score models on the package's encodings, beside its peers, on held-out rows of real tables."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

import duckdb

from benchmarks.quality import datasets, ours
from benchmarks.quality.categories import categories
from benchmarks.quality.formula_1 import formula_1
from benchmarks.quality.in_time import in_time
from benchmarks.quality.over_lightgbm import further_tables, raw_files, tabarena
from benchmarks.quality.questions import questions
from benchmarks.quality.run import Run
from benchmarks.quality.scorecards import scorecards
from benchmarks.quality.text import text
from benchmarks.quality.whole_tables import whole_tables
from dbt_encoders import SpecError
from tools.dbt_runner import DbtError

SECTIONS: dict[str, Callable[[Run], None]] = {
    "categories": categories,
    "in_time": in_time,
    "text": text,
    "scorecards": scorecards,
    "whole_tables": whole_tables,
    "tabarena": tabarena,
    "raw_files": raw_files,
    "further_tables": further_tables,
    "questions": questions,
    "formula_1": formula_1,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all, or the first with --csv"
    )
    parser.add_argument("--only", nargs="+", default=[], metavar="TEXT", help="score the rows whose name holds a TEXT")
    parser.add_argument("--csv", default=os.environ.get("CSV"), help="a table of your own, scored too ($CSV)")
    parser.add_argument("--target", default=os.environ.get("TARGET"), help="its column of two values ($TARGET)")
    parser.add_argument("--drop", nargs="+", default=[], metavar="COLUMN", help="its columns to leave out")
    parser.add_argument("--csv-only", action="store_true", help="leave out the packaged data sets")
    parser.add_argument("--variants", action="store_true", help="also score variants of the recommended spec")
    parser.add_argument("--images", type=Path, default=ours.FOLDER, help="the folder for the pictures")
    parser.add_argument("--f1", type=Path, metavar="FOLDER", help="the CSV files for the section formula_1")
    parser.add_argument("--events", type=Path, metavar="FOLDER", help="retail/ and stack/, for the section questions")
    parser.add_argument("--tables", type=Path, metavar="FOLDER", help="the CSV files for tabarena and raw_files")
    parser.add_argument("--splits", type=int, default=3, help="how many splits those and further_tables average (3)")
    arguments = parser.parse_args()
    if (arguments.csv or arguments.target or arguments.drop or arguments.csv_only) and not (
        arguments.csv and arguments.target
    ):
        parser.error("a table of your own needs both its path and its target: make quality CSV=path TARGET=column")
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"no section is named {unknown[0]}; choose from {', '.join(SECTIONS)}")
    if arguments.csv and arguments.sections and "categories" not in arguments.sections:
        parser.error("a table of your own is scored in the section categories: add it, or name no section")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    own = [datasets.from_csv(Path(arguments.csv), arguments.target, arguments.drop)] if arguments.csv else []
    given = {name: vars(arguments)[name] for name in ("variants", "only", "images", "f1", "events", "tables", "splits")}
    run = Run(own, not arguments.csv_only, **given)
    for name in arguments.sections or (["categories"] if own else SECTIONS):
        print(f"## {name}\n", flush=True)
        SECTIONS[name](run)


if __name__ == "__main__":
    try:
        main()
    except (datasets.BadTable, DbtError, SpecError, duckdb.Error) as error:
        sys.exit(str(error))
