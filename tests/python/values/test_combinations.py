"""How levels are made, which rows are seen and what is computed are independent, so they work in any mix."""

import pytest
from harness import macro
from harness.cases import DERIVE, DERIVED_FROM, Case, spec_of
from harness.claims import TIMED_VERBS, VERBS, agreements, without
from harness.plans import FIRST_PLAN
from harness.random_tables import extended, scoring_table, training_table
from harness.refusals import wrong_call

DBT_VARS = FIRST_PLAN

COLUMNS = DERIVED_FROM | {"tick": ("integer", lambda rng, row: rng.randrange(20))}


def case(seed, *entries, as_of=None, **settings):
    tables = (extended(table, seed, **COLUMNS) for table in (training_table(seed, size=40), scoring_table(seed)))
    return Case(spec_of(*entries, derive=DERIVE, **settings), *tables, as_of)


FOLDS = {"method": "out_of_fold", "folds": 3, "smoothing": 2}
PAST = {"method": "past_only", "delay": 0, "smoothing": 2}
WOE = {"statistic": "woe", "target": "won"}

# Its keys have at most 20 levels, so no tie decides which of them `drift` compares.
TIMELESS = case(
    121,
    FOLDS | WOE | {"columns": ["third", "band"], "monotonic": "increasing"},
    FOLDS | WOE | {"columns": ["tag", "bucket"], "max_levels": 2},
    FOLDS | {"columns": ["tag", "third"], "statistic": {"quantile": 0.5}},
    FOLDS | {"columns": ["tag", ["third", "bucket"]], "statistic": "std"},
    FOLDS | {"columns": ["third"], "parent": "flag", "target": "won"},
    {"method": "count", "columns": ["tag", "third"], "include_self": False},
    {"method": "label", "columns": ["band"], "order": "value"},
)
TIMED = case(
    122,
    {"method": "history", "columns": [["band", "bucket"]], "statistics": ["count", "since_last"], "windows": [5]},
    PAST | {"columns": ["tag", ["band", "tag"]], "half_life": 4, "refresh": 3},
    PAST | {"columns": ["band"], "parent": ["head", "flag"], "half_life": 4},
    PAST | WOE | {"columns": ["head"], "half_life": 4},
    time="tick",
    weight="copies",
    partition_by="tenant",
    as_of=13,
)


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("timeless", TIMELESS, [*without(VERBS, "mapping", "summary"), "drift"]),
        *agreements("timed", TIMED, [*without(TIMED_VERBS, "mapping"), "point_in_time"]),
    ],
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


def wrong(name, entry, *words):
    spec = spec_of({"columns": ["head"]} | entry, derive=DERIVE, time="tick")
    return wrong_call(name, macro("fit_transform", TIMED.train, spec), *words)


HISTORY = {"method": "history"}


@pytest.mark.parametrize(
    "refusal",
    [
        wrong("history of tokens", HISTORY | {"columns": ["tag"]}, "history", "tokens"),
        wrong("history of quantiles", HISTORY | {"columns": ["third"]}, "history", "quantiles"),
        wrong("history with max_levels", HISTORY | {"max_levels": 2}, "max_levels"),
        wrong("parent of tokens", FOLDS | {"columns": ["tag"], "parent": "flag"}, "parent", "tokens"),
        wrong("parent with max_levels", FOLDS | {"parent": "flag", "max_levels": 2}, "parent", "max_levels"),
        wrong("parent with std", FOLDS | {"parent": "flag", "statistic": "std"}, "parent", "std|statistic"),
        wrong("monotonic tokens", FOLDS | {"columns": ["tag"], "monotonic": "auto"}, "monotonic", "bins"),
        wrong(
            "monotonic std",
            FOLDS | {"columns": ["band"], "monotonic": "auto", "statistic": "std"},
            "monotonic",
            "std|statistic",
        ),
    ],
)
def test_is_refused_with_the_cause(built, refusal):
    refusal.check(built)
