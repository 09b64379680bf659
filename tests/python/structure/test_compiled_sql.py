"""A person can read the compiled SQL, and ask it why a level has its value."""

import re
from datetime import date

import pytest
import reference
from harness import Table, given, macro
from harness.agreement import assert_same_rows

pytestmark = pytest.mark.duckdb_only

# By `shop`, the rows fall into two folds, and two days.
SHOPS = [next(shop for shop in range(100) if reference.fold(shop, 2) == fold) for fold in (0, 1)]
TRAIN = Table(
    {"id": "integer", "user_id": "text", "y": "double", "shop": "integer", "day": "date"},
    [
        (number, user, y, SHOPS[fold], date(2024, 1, 1 + fold))
        for number, (user, y, fold) in enumerate([("a", 1, 0), ("a", 2, 0), ("b", 6, 0), ("a", 4, 1), ("b", 10, 1)])
    ],
)


def trained(*entries):
    encoders = [{"columns": ["user_id"]} | entry for entry in entries]
    return macro("fit_transform", TRAIN, {"target": "y", "row_id": "id", "encoders": encoders})


PAST = {"method": "past_only", "delay": 0, "time": "day"}
THREE_METHODS = trained({"method": "count"}, {"method": "out_of_fold"}, PAST)


def is_comment(line):
    return line.lstrip().startswith("--")


def uncommented_ctes(sql):
    lines = sql.splitlines()
    starts = [number for number, line in enumerate(lines) if re.search(r"\w as (not )?(materialized )?\(", line)]
    assert starts
    return [lines[number] for number in starts if not re.match(r"\s*-- \S", lines[number - 1])]


@given(model=THREE_METHODS)
def test_three_methods_take_at_most_260_short_lines(built, model):
    lines = built[model].sql.splitlines()
    assert len(built[model].rows) == len(TRAIN.rows)
    assert len([line for line in lines if line.strip() and not is_comment(line)]) <= 260
    assert [line for line in lines if len(line) > 120] == []


@given(model=THREE_METHODS)
def test_each_cte_has_a_comment(built, model):
    assert uncommented_ctes(built[model].sql) == []


def level_a_in(result, cte, where="_enc_level = 'a'"):
    """The query's own CTEs, with another last select."""
    ctes = result.sql[: result.sql.rindex("\nselect\n")]
    return result.project.sql(f"{ctes}\nselect * from {cte} where {where}")


def explained(method, n, s, prior_mean, m, ending=""):
    numbers = {"n": n, "s": s, "prior_mean": prior_mean, "m": m}
    numbers[f"user_id_{method}_value"] = (s + m * prior_mean) / (n + m)
    # A fixed m is the same in every fold, and stands once.
    return {name if name == "m" else name + ending: pytest.approx(number) for name, number in numbers.items()}


@given(
    model=trained({"method": "target_mean", "smoothing": 2}),
    folded=trained({"method": "out_of_fold", "smoothing": 3, "folds": 2, "group_by": "shop"}),
    timed=THREE_METHODS,
)
def test_a_lookup_shows_the_numbers_behind_its_value(built, model, folded, timed):
    [whole] = level_a_in(built[model], "_enc_user_id__target_mean").rows
    [by_fold] = level_a_in(built[folded], "_enc_user_id__out_of_fold").rows
    second_day = level_a_in(built[timed], "_enc_user_id__past_only").sorted("_enc_moment")[1]
    for row, expected in [
        (whole, explained("target_mean", 3, 7, 23 / 5, 2)),
        (by_fold, explained("out_of_fold", 1, 4, 7, 3, "_0") | explained("out_of_fold", 2, 3, 3, 3, "_1")),
        (second_day, explained("past_only", 2, 3, 3, 10)),
    ]:
        assert {name: row[name] for name in expected} == expected


TWO_KEYS = {"target": "y", "encoders": [{"method": "target_mean", "columns": ["shop", "user_id"], "smoothing": 2}]}
SERVED = macro("transform", TRAIN, TWO_KEYS, macro("fit", TRAIN, TWO_KEYS))


@given(joined=SERVED, stacked=SERVED.with_vars(dbt_encoders_stack_above=0))
def test_a_lookup_of_transform_shows_them_too(built, joined, stacked):
    for result, cte, where, unseen, slot in [
        (built[joined], "_enc_user_id__target_mean", "_enc_level = 'a'", "_enc_plain_unseen", 2),
        (built[stacked], "_enc_all_keys__target_mean", "_enc_key = 2 and _enc_level = 'a|'", "_enc_stacked_unseen", 1),
    ]:
        [row] = level_a_in(result, cte, where).rows
        found = [row[f"_enc_{name}{slot}"] for name in ("n", "s", "m", "value")]
        assert found == pytest.approx([3, 7, 2, (7 + 2 * 23 / 5) / 5])
        assert level_a_in(result, unseen, "true").rows[0][f"_enc_prior{slot}"] == pytest.approx(23 / 5)


@given(model=macro("fit_transform", TRAIN, TWO_KEYS).with_vars(dbt_encoders_stack_above=0))
def test_a_stacked_lookup_says_which_key_is_which(built, model):
    assert "-- 1 shop, 2 user_id\n" in built[model].sql
    [row] = level_a_in(built[model], "_enc_all_keys__target_mean", "_enc_key = 2 and _enc_level = 'a|'").rows
    found = [row[name] for name in ("n", "s", "prior_mean", "m", "target_mean_value")]
    assert found == pytest.approx([3, 7, 23 / 5, 2, (7 + 2 * 23 / 5) / 5])


# No comment of the package's own holds any of these.
MARKS = ["--", "*/", "/*", '"', "\\", ";", "$", "é", "{{", "%"]
ODD = "' " + " ".join(MARKS)
LEVEL, TEXT, NUMBER, TARGET, TIME, PARENT, WORDS, BANDS = (f"{letter}{ODD}" for letter in "abcdefgh")
BROKEN = f"{ODD}\nselect 1\r,\u2028)"
ODD_ROWS = Table(
    {"id": "integer", LEVEL: "text", TEXT: "text", NUMBER: "double", TARGET: "text", TIME: "integer", PARENT: "text"},
    [(n, [BROKEN, "b"][n % 2], f"x{BROKEN}{n % 3}", n, ["no", BROKEN][n % 3 % 2], n, "pq"[n // 6]) for n in range(12)],
)
ODD_SPEC = {
    "target": TARGET,
    "positive": BROKEN,
    "row_id": "id",
    "time": TIME,
    "derive": {
        WORDS: {"from": TEXT, "tokens": {"delimiter": BROKEN}},
        BANDS: {"from": NUMBER, "bins": {"quantiles": 2}},
    },
    "encoders": [
        {"method": "one_hot", "columns": [LEVEL], "levels": [BROKEN]},
        {"method": "out_of_fold", "columns": [LEVEL, WORDS, BANDS], "smoothing": 1, "group_by": NUMBER},
        {"method": "target_mean", "columns": [LEVEL], "parent": PARENT},
        {"method": "history", "columns": [LEVEL], "statistics": [{"sum": NUMBER}, {"distinct": TEXT}]},
    ],
}
ODD_TRAINED = macro("fit_transform", ODD_ROWS, ODD_SPEC)


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        pytest.param(ODD_TRAINED, reference.fit_transform(ODD_ROWS.rows, ODD_SPEC), id="fit_transform"),
        pytest.param(
            macro("transform", ODD_ROWS, ODD_SPEC, macro("fit", ODD_ROWS, ODD_SPEC), allow_leak=True),
            reference.transform(ODD_ROWS.rows, ODD_SPEC, ODD_ROWS.rows),
            id="transform",
        ),
    ],
)
def test_users_text_cannot_break_out_of_a_comment(built, model, expected):
    assert_same_rows(built[model].rows, expected)
    comments = [line.lstrip()[2:] for line in built[model].sql.splitlines() if is_comment(line)]
    assert any(comment.startswith(" a___") for comment in comments)
    assert [comment for comment in comments if any(mark in comment for mark in MARKS)] == []
    assert uncommented_ctes(built[model].sql) == []
