"""Columns of tokens: the reference's values, cases worked by hand, no leak, scikit-learn's columns, and errors."""

import pytest
from harness import Table, given, macro
from harness.cases import KEEP, POOL, Case, spec_of
from harness.claims import TIMED_VERBS, VERBS, agreements, known, numbered, small_spec, without
from harness.leaks import no_leak, not_earlier, same_fold
from harness.plans import FIRST_PLAN
from harness.random_tables import GRADES, extended, scoring_table, training_table
from harness.refusals import wrong_call, wrong_data
from sklearn.preprocessing import MultiLabelBinarizer

DBT_VARS = FIRST_PLAN

PIECES = ["a", "b", "A", " a ", "", "b c", "~n", "null", "it's", "\\", "\ta", "é"]
WORDS = ["Head", "chef", "CHEF", "2nd", "Éclair", "éclair", "中文", "\U0001f600", "o'neil", "x_y"]
DERIVE = {
    "tag": {"from": "tags", "tokens": {"delimiter": "|"}},
    "word": {"from": "title", "tokens": "words"},
    "item": {"from": "items", "tokens": "array"},
}
EVERY_AGGREGATE = {"aggregate": ["mean", "min", "max", "sum"]}


def with_tokens(table, seed, new=()):
    def column(kind, choices, joined):
        def draw(rng, row):
            drawn = rng.choices(
                [*new, *choices], [0.8**rank for rank in range(len(new) + len(choices))], k=rng.randrange(5)
            )
            return None if rng.random() < 0.1 else joined(rng, drawn)

        return kind, draw

    return extended(
        table,
        seed,
        tags=column("text", PIECES, lambda rng, drawn: "|".join(drawn)),
        title=column("text", WORDS, lambda rng, drawn: rng.choice([" ", ", ", "-", "\n"]).join(drawn)),
        items=column("text[]", [None, "a|b", *PIECES], lambda rng, drawn: drawn),
    )


def case(seed, *entries, as_of=None, **settings):
    train, test = with_tokens(training_table(seed, size=40), seed), with_tokens(scoring_table(seed), seed, ["new"])
    return Case(spec_of(*entries, derive=DERIVE, **settings), train, test, as_of)


SMALL = case(
    61,
    {"method": "out_of_fold", "columns": ["word"], "folds": 3},
    {"method": "count", "columns": ["tag", "item"]},
)
UNSUPERVISED = case(
    62,
    {"method": "count", "columns": ["tag", "word", "head"], "max_cross": 3, "aggregate": ["sum", "min"]},
    {"method": "count", "columns": ["item"], "scale": "total", "unseen": None, **KEEP, **EVERY_AGGREGATE},
    {"method": "count", "columns": ["tag"], "scale": "max", **POOL},
    {"method": "one_hot", "columns": ["tag", "item"], "levels": ["a", "b c", None, "absent"]},
    {"method": "one_hot", "columns": ["word", ["flag", "tag"]], "top": 2, **KEEP},
)
MEANS = case(
    63,
    {"method": "target_mean", "columns": ["tag", "alike"], "smoothing": "per_level", **EVERY_AGGREGATE},
    {"method": "out_of_fold", "columns": ["word", ["head", "tag"]], "noise": 0.1, "aggregate": ["max", "mean"]},
    {"method": "out_of_fold", "columns": ["item"], "smoothing": 2, "unseen": -7, **KEEP, **POOL},
    {"method": "out_of_fold", "columns": ["tag"], "statistic": "woe", "target": "won", "aggregate": ["sum"]},
    {"method": "target_mean", "columns": ["word"], "target": "grade", "classes": GRADES, "aggregate": ["min", "max"]},
)
PARTITIONS = case(
    64,
    {"method": "count", "columns": ["word"]},
    {"method": "one_hot", "columns": ["tag"], "top": 2},
    {"method": "out_of_fold", "columns": ["tag"], "group_by": "household", "folds": 3},
    {"method": "past_only", "columns": ["word", ["flag", "item"]], "time": "tick", "delay": 1, "window": 8},
    weight="copies",
    partition_by="tenant",
    as_of=12,
)

XY = {"x": "text", "y": "double"}
COUNT = {"method": "count"}
SUMMED = COUNT | {"aggregate": ["sum"]}


def split_by(tokens):
    """The derived `x` hides the column that it comes from."""
    return {"derive": {"x": {"from": "x", "tokens": tokens}}}


BARS = split_by({"delimiter": "|"})


def one_hot(*levels):
    return {"is": {"method": "one_hot", "levels": list(levels)}}


KNOWN = [
    known(
        "repeated_token_counts_once",
        XY,
        [("a|a| a|b", 2), ("a", 0), ("b", 6), ("c", 12)],
        {"n": SUMMED, "y": {"method": "target_mean", "smoothing": 0, **EVERY_AGGREGATE}},
        {
            "x_n_sum": [4, 2, 2, 1],
            "x_y_mean": [2.5, 1, 4, 12],
            "x_y_min": [1, 1, 4, 12],
            "x_y_max": [4, 1, 4, 12],
            "x_y_sum": [5, 1, 4, 12],
        },
        **BARS,
    ),
    # Over the four pairs of row and token, p = 12 / 4, where the rows' own mean is 4. With m = 2, b is 6 / 3.
    known(
        "prior_counts_a_row_once_for_each_token",
        XY,
        [("a|b", 0), ("a", 4), ("c", 8)],
        {"y": {"method": "target_mean", "smoothing": 2}, "skip": {"method": "target_mean", "unseen": None}},
        {"x_y_mean": [3, 2.5, 2.25], "x_skip_mean": [None, 0, 1]},
        scoring=["new", "b|new", "b|a"],
        **BARS,
    ),
    known(
        "text_of_delimiters_alone_has_the_token_null",
        XY,
        [("|||", 0), (" | ", 0), ("", 0), (None, 0), ("null|", 0)],
        {None: COUNT, "kept": COUNT | KEEP} | one_hot(None),
        {"x_count_encoded_mean": [4, 4, 4, 4, 1], "x_kept_mean": [None] * 4 + [1], "x_is_null": [1, 1, 1, 1, 0]},
        **BARS,
    ),
    known(
        "ascii_words_keep_other_letters_whole_and_in_their_case",
        {"x": "text"},
        ["ÉCOLE café", "École, CAFÉ", "école–café", "naïve_Bayes2", "İI ß", "中文 \U0001f600!"],
        {"n": SUMMED, "is": {"method": "one_hot", "levels": ["École", "café", "bayes2", "İi", "\U0001f600"]}},
        {
            "x_n_sum": [3, 3, 1, 2, 2, 2],
            "x_is__cole": [1, 1, 0, 0, 0, 0],
            "x_is_caf_": [1, 0, 0, 0, 0, 0],
            "x_is_bayes2": [0, 0, 0, 1, 0, 0],
            "x_is__i": [0, 0, 0, 0, 1, 0],
            "x_is__": [0, 0, 0, 0, 0, 1],
        },
        everywhere=True,
        **split_by("ascii_words"),
    ),
    known(
        "empty_array_has_the_token_null_and_numbers_are_levels",
        {"x": "double[]"},
        [[], None, [None], [10.0, None, 10.0], [10.0, -0.0]],
        {"n": SUMMED} | one_hot(None, 10, 0),
        {"x_n_sum": [3, 3, 3, 2, 3], "x_is_null": [1, 1, 1, 0, 0], "x_is_10": [0, 0, 0, 1, 1], "x_is_0": [0] * 4 + [1]},
        everywhere=True,
        **split_by("array"),
    ),
]
# Each column has the rows "a<delimiter>b", "b" and "a-1b", so the summed counts are 3, 2 and 1.
DELIMITERS = [".", "|", "\\", "*", "[", "^", "$", "'", "%", "_", "::", ".*", " ", "\\d", "\n", "→"]
KNOWN += [
    known(
        f"delimiter_is_literal_text_{start}",
        dict.fromkeys(names, "text"),
        [tuple(f"a{delimiter}b" for delimiter in delimiters), ("b",) * 4, ("a-1b",) * 4],
        {"n": SUMMED | {"columns": names}},
        {f"{name}_n_sum": [3, 2, 1] for name in names},
        derive={
            name: {"from": name, "tokens": {"delimiter": each}} for name, each in zip(names, delimiters, strict=True)
        },
        everywhere=start == 0,
    )
    for start in range(0, len(DELIMITERS), 4)
    for names, delimiters in [(["p", "q", "r", "s"], DELIMITERS[start : start + 4])]
]


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("small", SMALL, VERBS, everywhere=["fit_transform", "summary"]),
        *agreements("unsupervised", UNSUPERVISED, without(VERBS, "cross_validation", "report")),
        *agreements("means", MEANS, without(VERBS, "report")),
        *agreements("partitions", PARTITIONS, TIMED_VERBS),
        *KNOWN,
    ],
)
def test_right_values(built, claim):
    claim.check(built)


def hidden_from(name, method, is_hidden, **options):
    entry = {"method": method, "columns": ["tag", ["flag", "word"]], "aggregate": ["mean", "max"]} | options
    spec = spec_of(entry, entry | {"smoothing": 0}, derive={column: DERIVE[column] for column in ("tag", "word")})
    return no_leak(name, SMALL.train, ["tags", "title", "flag"], spec, is_hidden)


@pytest.mark.parametrize(
    "tried",
    [
        *hidden_from("own_fold", "out_of_fold", same_fold(), folds=3, smoothing="per_level"),
        *hidden_from("future", "past_only", not_earlier, time="tick", delay=0),
    ],
)
def test_hidden_targets_reach_a_row_through_no_token(built, tried):
    tried.check(built)


GENRES = ["action", "comedy", "drama", "noir"]
FILMS = [[genre for bit, genre in enumerate(GENRES) if number >> bit & 1] for number in range(16)]
FILM_TABLE = numbered({"x": "text"}, ["|".join(reversed(film)) for film in FILMS])


@pytest.mark.duckdb_only
@given(model=macro("fit_transform", FILM_TABLE, small_spec({}, one_hot(*GENRES), **BARS)))
def test_one_hot_equals_multi_label_binarizer(built, model):
    ours = [[row[f"x_is_{genre}"] for genre in GENRES] for row in built[model].sorted("id")]
    assert ours == MultiLabelBinarizer().fit_transform(FILMS).tolist()


GOOD = Table({"id": "integer", "tags": "text", "title": "text", "churned": "double"}, [(1, "a|b", "A b", 1.0)])


def spec(method="count", rule=None, **options):
    derive = {"tag": {"from": "tags"} | (rule or {"tokens": "words"}), "word": DERIVE["word"]}
    entry = {"method": method, "columns": ["tag"], **options}
    return {"target": "churned", "row_id": "id", "derive": derive, "encoders": [entry]}


def wrong(name, wrong_spec, *words):
    return wrong_call(name, macro("fit_transform", GOOD, wrong_spec), *words)


def served(fitted_spec, new_spec):
    return macro("transform", GOOD, new_spec, fitted=macro("fit", GOOD, fitted_spec))


AS_ARRAY = spec(rule={"tokens": "array"})


@pytest.mark.parametrize(
    "refusal",
    [
        wrong("unknown kind", spec(rule={"tokens": "letters"}), "tokens", "letters", "words"),
        wrong("empty delimiter", spec(rule={"tokens": {"delimiter": ""}}), "delimiter"),
        wrong("no source", spec() | {"derive": {"tag": {"tokens": "words"}}}, "tag", "from"),
        wrong("no rule", spec() | {"derive": {"tag": {"from": "tags"}}}, "tag", "tokens"),
        wrong("from the target", spec(rule={"from": "churned", "tokens": "words"}), "churned", "target"),
        wrong("two in a cross", spec(columns=[["tag", "word"]]), "cross", "tokens"),
        *(wrong(method, spec(method), method, "tokens") for method in ("label", "labelcount", "leave_one_out")),
        wrong("unknown aggregate", spec(aggregate=["median"]), "aggregate", "median"),
        wrong("no aggregates", spec(aggregate=[]), "aggregate"),
        wrong("aggregate on one_hot", spec("one_hot", top=2, aggregate=["max"]), "aggregate"),
        wrong_data("array of a text", macro("fit_transform", GOOD, AS_ARRAY), "tags", "array", everywhere=True),
        wrong_data("array of a text, fit", macro("fit", GOOD, AS_ARRAY), "tags", "array"),
        wrong_data("fit of other tokens", served(spec(), spec(rule={"tokens": {"delimiter": "|"}})), "signature"),
        wrong_data(
            "fit of another source", served(spec(), spec(rule={"from": "title", "tokens": "words"})), "signature"
        ),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
