"""Users' names and levels reach the engine whole."""

import json

import pytest
import reference
from harness import ENGINE, Jinja, Model, Table, call, given, macro
from harness.agreement import assert_same_rows

BREAKS = ["a\u2028b", "{}\u2029{n}", "c\x85", "d\x0b\x0c\x1c\x1d\x1e"]
BROKEN = Table(
    {"id": "integer", "word": "text", "answer": "text"},
    [(number, BREAKS[number % 4], BREAKS[number % 3]) for number in range(12)],
)
BROKEN_SPEC = {
    "row_id": "id",
    "encoders": [
        {"method": "one_hot", "columns": ["word"], "levels": BREAKS},
        {"method": "target_mean", "columns": ["word"], "target": "answer", "positive": BREAKS[0]},
    ],
}


@given(model=macro("cross_validation", BROKEN, BROKEN_SPEC, folds=2))
def test_a_level_with_a_line_separator_matches(built, model):
    expected = reference.cross_validation(BROKEN.rows, BROKEN_SPEC, folds=2)
    assert any(row["word_one_hot_encoded_a_b"] for row in expected)
    assert_same_rows(built[model].rows, expected, by=("id", "cv_fold"))


@given(model=Model(f"select id, {call('split', 'id', dict.fromkeys(BREAKS, 0.25))} as part from {BROKEN}"))
def test_a_part_with_a_line_separator_keeps_its_name(built, model):
    expected = [reference.split(number, dict.fromkeys(BREAKS, 0.25)) for number in range(12)]
    assert built[model].column("part", order_by="id") == expected


@pytest.mark.duckdb_only
@pytest.mark.parametrize(
    ("name", "model"),
    [
        (BREAKS[0], Model(f"select {call('fold', BREAKS[0])} from {BROKEN}")),
        (BREAKS[2], macro("fit", BROKEN, {"encoders": [{"method": "count", "columns": [BREAKS[2]]}]})),
    ],
)
def test_a_name_with_a_line_separator_is_refused(built, name, model):
    assert built[model].error == (
        f"dbt_encoders in `{model.name}`:\n"
        f"  - the name {json.dumps(name)} holds a line break. Rename the column in a model or CTE first"
    )


NAMED = Table(
    {"id": "integer", "order": "text", "UserId": "text", "user": "text", "end": "integer"},
    [(number, *["aab"[number % 3]] * 3, number) for number in range(6)],
)
HALVES = {"a": 0.5, "b": 0.5}
# The column, the target and `quote`.
SPELLINGS = [
    ("order", "end", False),
    ("ORDER", "End", False),
    ("user", "end", False),
    ('"order"', '"end"', False),
    ('"UserId"', "end", False),
    (Jinja("adapter.quote('UserId')"), Jinja("adapter.quote('end')"), False),
    ("UserId", "end", True),
]
EXPRESSIONS = ", ".join(
    f"{call('fold', column, 1000, quote=quote)} as fold_{number},"
    f"{call('split', column, HALVES, quote=quote)} as part_{number},"
    f"{call('leave_one_out', column, target, quote=quote)} as mean_{number}"
    for number, (column, target, quote) in enumerate(SPELLINGS)
)


@given(model=Model(f"select id, {EXPRESSIONS} from {NAMED}"))
@pytest.mark.parametrize("number", range(len(SPELLINGS)))
def test_keywords_and_mixed_case_names_in_expressions(built, model, number):
    levels = [row["order"] for row in NAMED.rows]
    assert built[model].column(f"fold_{number}", "id") == [reference.fold(level, 1000) for level in levels]
    assert built[model].column(f"part_{number}", "id") == [reference.split(level, HALVES) for level in levels]
    assert built[model].column(f"mean_{number}", "id") == pytest.approx([8 / 3, 7 / 3, 5, 5 / 3, 4 / 3, 2])


@pytest.mark.duckdb_only
@given(model=Model(f"select {call('leave_one_out', chr(34) + 'end' + chr(34), 'end')} from {NAMED}"))
def test_quotes_do_not_hide_the_target_among_the_columns(built, model):
    assert "holds the target" in built[model].error


@pytest.mark.engines("duckdb", "postgres")
@given(model=Model(f"select {call('fold', 'x', 1000)} as fold from (select cast(0.1 as real) as x) as given"))
def test_no_name_inside_an_expression_hides_a_column(built, model):
    assert built[model].column("fold") == [reference.fold("0.1", 1000)]


@pytest.mark.engines("postgres", "bigquery")
@given(
    model=Model(f"""
        select {call("fold", "digest", 1000)} as fold
        from (select {"md5('a')" if ENGINE == "bigquery" else "decode(md5('a'), 'hex')"} as digest) as given
    """)
)
def test_bytes_are_hashed_as_hex_digits(built, model):
    assert built[model].column("fold") == [reference.fold("\\x0cc175b9c0f1b6a831c399e269772661", 1000)]
