"""Every engine reads the frozen tables of each format, and writes tables like them.

DuckDB wrote them once, and the reference wrote the expected outputs. Users hold such tables, so never regenerate
them: a change that fails here needs a new format version, and a new folder beside these.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
import reference
from harness import ENGINE, Model, Table, given, macro
from harness.agreement import assert_same_rows
from harness.claims import QUICK_ENGINES
from harness.messages import raised

FOLDER = Path(__file__).parents[1] / "frozen"
# One fit was made with a `delay` and no `as_of`, and so saw every row.
AFTER_EVERY_TICK = "1000"
FITTED_KEY = ("row_kind", "encoding", "partition_key", "level_key")
SUMMARY_KEY = ("period", *FITTED_KEY, "signature", "key_id", "target_id", "known_time")


@dataclass
class Frozen:
    """`tables` are by the names of their files: the case's own, and its format's `train` and `live`."""

    tables: dict
    spec: dict
    as_of: str | None


def read(file):
    return json.loads(file.read_text("utf-8"))


def upgraded(entry):
    """The entry after the changelog's upgrade steps."""
    entry = {"smoothing": "laplace"} | entry if entry.get("statistic") == "woe" else entry
    return {"delay": 0} | entry if entry["method"] == "past_only" and "known_at" not in entry else entry


def frozen_case(folder):
    files = [*folder.parent.glob("*.json"), *folder.glob("*.json")]
    tables = {file.stem: Table(**read(file)) for file in files if file.stem != "arguments"}
    arguments = read(folder / "arguments.json")
    for rule in arguments["spec"].get("derive", {}).values():
        rule |= {"tokens": "ascii_words"} if rule.get("tokens") == "words" else {}
    encoders = [upgraded(entry) for entry in arguments["spec"]["encoders"]]
    as_of = AFTER_EVERY_TICK if folder.name == "plain" else arguments["as_of"]
    return Frozen(tables, arguments["spec"] | {"encoders": encoders, "codes": "fresh"}, as_of)


NAMES = ["format_1/plain", "format_1/partitioned", "format_2/history", "format_2/derived", "format_2/quantiles"]
CASES = {name: frozen_case(FOLDER / name) for name in NAMES}
DERIVED = CASES["format_2/derived"]
FITTED_ON_DUCKDB = DERIVED.tables["fitted"]
# A float's level is the engine's own text. Trino must read and write these three texts in place of DuckDB's.
ON_TRINO = {"0.25|": "2.5E-1|", "0.5|": "5.0E-1|", "32-bit float": "32-bit float, written like 2.5E-1"}


def respelled(table):
    return Table(
        table.types, [row | {"level_key": ON_TRINO.get(row["level_key"], row["level_key"])} for row in table.rows]
    )


if ENGINE == "trino":
    DERIVED.tables |= {name: respelled(DERIVED.tables[name]) for name in ("fitted", "summary")}

# Quantiles have no summary.
SUMMARIZED = [name for name in NAMES if name != "format_2/quantiles"]


def for_each_case(frozen_name, model_of, names=NAMES, quick=()):
    """Gives a test a frozen table, and the model that `model_of(spec, as_of, **tables)` declares."""
    cases = []
    for name in names:
        case = CASES[name]
        model = model_of(case.spec, case.as_of, **case.tables)
        cases.append(
            pytest.param(case.tables[frozen_name], model, id=name, marks=QUICK_ENGINES if name in quick else ())
        )
    return pytest.mark.parametrize(("frozen", "model"), cases)


def assert_same_outputs(result, expected):
    """Trino keeps names in lower case."""
    names = dict(zip(map(str.lower, result.columns), result.columns, strict=True))
    assert_same_rows(result.rows, [{names[key.lower()]: row[key] for key in row} for row in expected])


def assert_holds_the_frozen_rows(rows, frozen, by):
    """Format 3 adds notes and columns. It also marks pooled levels, and counts the weighted rows of the totals."""
    kept = [row for row in rows if row["section_count"] != -1]
    assert_same_rows(kept, [_as_in_format_3(row) for row in frozen.rows], by)


def _as_in_format_3(row):
    changed = {"format_version"}
    changed |= {"signature"} if row["row_kind"] == "level" else {"target_m2"} if row.get("key_id") == 0 else set()
    return {name: value for name, value in row.items() if name not in changed}


def without_parents(spec):
    """The reference has no mapping for them."""
    return spec | {"encoders": [entry for entry in spec["encoders"] if "parent" not in entry]}


@for_each_case("expected_transform", lambda spec, as_of, live, fitted, **_: macro("transform", live, spec, fitted))
def test_transform_reads_a_frozen_fit(built, frozen, model):
    assert_same_outputs(built[model], frozen.rows)


@for_each_case(
    "expected_mapping",
    lambda spec, as_of, fitted, **_: macro("mapping", fitted, without_parents(spec)),
    quick=NAMES[2:],
)
def test_mapping_reads_a_frozen_fit(built, frozen, model):
    assert_same_rows(built[model].rows, frozen.rows, by=("encoding", "lookup_key"))


@for_each_case(
    "fitted",
    lambda spec, as_of, summary, **_: macro("fit_from_summary", summary, spec, as_of),
    SUMMARIZED,
    quick=["format_1/plain"],
)
def test_frozen_summary_gives_the_frozen_fit(built, frozen, model):
    assert_holds_the_frozen_rows(built[model].rows, frozen, FITTED_KEY)


@for_each_case("fitted", lambda spec, as_of, train, **_: macro("fit", train, spec, as_of), quick=["format_1/plain"])
def test_fit_writes_the_frozen_keys_signatures_and_values(built, frozen, model):
    assert list(built[model].types.items())[:9] == list(frozen.types.items())
    assert_holds_the_frozen_rows(built[model].rows, frozen, FITTED_KEY)


@for_each_case("summary", lambda spec, as_of, train, **_: macro("summarize", train, spec, "day"), SUMMARIZED)
def test_summarize_writes_the_frozen_keys_signatures_and_sums(built, frozen, model):
    assert built[model].types == frozen.types
    assert_holds_the_frozen_rows(
        [row | {"period": str(row["period"])} for row in built[model].rows], frozen, SUMMARY_KEY
    )


def grown(name, as_of):
    """A third day, with a new level and other targets, is appended by position as an incremental model may do.
    Its weights keep the average above 1: an old period does not hold the count of rows that scaling needs."""
    case = CASES[name]
    train, live = case.tables["train"], case.tables["live"]
    changes = {"day": "2024-01-03", "settled": "2024-01-03", "tick": 6, "copies": 2.5}
    added = [
        row | changes | {"id": row["id"] + 50, "amount": row["id"] / 4} | ({"city": "new"} if row["id"] % 3 else {})
        for row in train.rows[:8]
    ]
    period = macro("summarize", Table(train.types, added), case.spec, "day")
    summary = Model(f"select * from {case.tables['summary']} union all select * from {period}")
    fitted = macro("fit_from_summary", summary, case.spec, f"date '{as_of}'" if as_of else AFTER_EVERY_TICK)
    expected = reference.transform(live.rows, case.spec, train.rows + added, as_of)
    outputs = ["id", *reference.output_names(case.spec)]
    wanted = [{output: row[output] for output in outputs} for row in expected]
    return pytest.param(summary, macro("transform", live, case.spec, fitted, allow_leak=True), wanted, id=name)


@QUICK_ENGINES
@pytest.mark.parametrize(
    ("summary", "scored", "expected"), [grown("format_1/plain", None), grown("format_1/partitioned", "2024-01-04")]
)
def test_a_summary_of_format_1_takes_new_periods(built, summary, scored, expected):
    assert list(built[summary].types.items()) == list(CASES["format_1/plain"].tables["summary"].types.items())
    assert_same_outputs(built[scored], expected)


WIDENED = Table(DERIVED.tables["live"].types | {"ratio": "double"}, DERIVED.tables["live"].rows)


@QUICK_ENGINES
@given(model=macro("transform", WIDENED, DERIVED.spec, DERIVED.tables["fitted"]))
def test_a_frozen_spelling_is_compared(built, model):
    assert "Fitted on [32-bit float], now [64-bit float]" in raised(built[model].error)


@pytest.mark.engines("trino")
@given(model=macro("transform", DERIVED.tables["live"], DERIVED.spec, FITTED_ON_DUCKDB))
def test_trino_stops_on_another_engines_floats(built, model):
    assert "Fitted on [32-bit float], now [32-bit float, written like 2.5E-1]" in raised(built[model].error)
