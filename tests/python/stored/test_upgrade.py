"""What users stored with 0.1.0 gives its old values, after the changelog's upgrade step where it has one.

The release's own macros wrote every file of `frozen/release_0_1_0` on DuckDB, the expected values too.
"""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import Table, macro
from harness.agreement import assert_same_rows
from harness.claims import QUICK_ENGINES
from harness.messages import raised

from dbt_encoders import Encoder

FOLDER = Path(__file__).parents[1] / "frozen" / "release_0_1_0"
CASES = sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir())


@dataclass
class Step:
    """An edit of the spec, as JSON, and the words by which a message names it."""

    old: str
    new: str
    words: str


# The cases whose spec has another meaning now. The others need no step.
STEPS = {
    "words": Step('"tokens": "words"', '"tokens": "ascii_words"', "write `tokens: ascii_words`"),
    "woe": Step('"statistic": "woe"', '"statistic": "woe", "smoothing": "laplace"', "write `smoothing: laplace`"),
}


def read(*path):
    return FOLDER.joinpath(*path).read_text("utf-8")


def table(*path):
    return Table(**json.loads(read(*path)))


LIVE = table("live.json")


def served(case, stored, is_upgraded=True):
    text = read(case, "spec.json")
    spec = json.loads(text.replace(STEPS[case].old, STEPS[case].new) if is_upgraded and case in STEPS else text)
    found = table(case, f"{stored}.json")
    if (case, stored) == ("woe_smoothed", "summary"):
        spec["encoders"] = [entry for entry in spec["encoders"] if entry["smoothing"] != "per_level"]
    return macro("transform", LIVE, spec, found if stored == "fitted" else macro("fit_from_summary", found, spec))


def stored_tables(cases, **options):
    """Quantiles have no summary. One of `woe` holds sums and no values, so it serves any smoothing without a step."""
    return [
        pytest.param(case, served(case, stored, **options), id=f"{case}-{stored}", marks=marks)
        for case in cases
        for stored, marks in [("fitted", ()), ("summary", QUICK_ENGINES)]
        if (FOLDER / case / f"{stored}.json").exists()
        and (options.get("is_upgraded", True) or (case, stored) != ("woe", "summary"))
    ]


@pytest.mark.parametrize(("case", "model"), stored_tables(CASES))
def test_a_stored_table_gives_its_old_values(built, case, model):
    expected = table(case, "expected_transform.json").rows
    if "city_own" not in built[model].columns:  # Nothing learns `woe` with `per_level` any more.
        expected = [{name: value for name, value in row.items() if name != "city_own"} for row in expected]
    assert_same_rows(built[model].rows, expected)


@QUICK_ENGINES
@pytest.mark.parametrize(("case", "model"), stored_tables(STEPS, is_upgraded=False))
def test_before_its_step_it_stops_and_names_the_step(built, case, model):
    assert STEPS[case].words in raised(built[model].error)


def as_a_driver_gives_it(row):
    """A 32-bit float comes widened."""
    return row | {"share": row["share"] and struct.unpack("f", struct.pack("f", row["share"]))[0]}


@pytest.mark.duckdb_only
@pytest.mark.parametrize("case", CASES)
def test_an_export_needs_no_step(case):
    encoder = Encoder.load(FOLDER / case / "export.jsonl")
    found = [{"id": row["id"]} | encoder.transform(as_a_driver_gives_it(row)) for row in LIVE.rows]
    assert_same_rows(found, table(case, "expected_transform.json").rows)
