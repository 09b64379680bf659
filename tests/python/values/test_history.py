"""`history`, `half_life`, `refresh` and `point_in_time` give the reference's values, and those worked out by hand."""

from datetime import date, datetime, timedelta
from math import nan

import pytest
from harness import given, macro
from harness.cases import CROSS, KEEP, Case, spec_of
from harness.claims import TIMED_VERBS, agreements, known, numbered, small_spec, without
from harness.plans import FIRST_PLAN
from harness.random_tables import GRADES, START, extended, scoring_table, training_table

DBT_VARS = FIRST_PLAN

VERBS = [*TIMED_VERBS, "point_in_time"]
AS_OF = "2024-03-04 06:00:00"
SUMS = ["count", {"sum": "amount"}]
WINDOWED = [*SUMS, {"mean": "amount"}, {"distinct": "escaped"}]
EVERY_STATISTIC = [*WINDOWED, "since_last", "since_first"]
TIMES = {
    "seen_at": ("timestamp", lambda rng, row: START + timedelta(hours=3 * rng.randrange(-2, 90))),
    "seen_on": ("date", lambda rng, row: row["seen_at"].date()),
    "tick": ("integer", lambda rng, row: rng.randrange(-7, 25)),
}


def history(columns, statistics=EVERY_STATISTIC, **options):
    return {"method": "history", "columns": columns, "statistics": statistics, **options}


def past(columns, **options):
    at_once = {} if "known_at" in options else {"delay": 0}
    return {"method": "past_only", "columns": columns, "target": "copies", **at_once, **options}


def timed_spec(*entries, **settings):
    """A statistic may not read a target, and these read `amount`."""
    return spec_of(*entries, **{"target": "copies"} | settings)


def timed(seed, spec, as_of, size=60, **times):
    """The rows to score have times before, among and after the training rows', and no other column of training."""
    train = extended(training_table(seed, size), seed, **times)
    return Case(spec, train, extended(scoring_table(seed), seed, **TIMES | times), as_of)


def far_apart(rng, row):
    """Three bursts, 10,000 half-lives of six hours apart. The first is before 1970."""
    return datetime(1965, 1, 1) + timedelta(hours=6 * 10_000 * rng.randrange(3), minutes=90 * rng.randrange(12))


SMALL = timed(
    41,
    timed_spec(
        history(["alike"], windows=[{"days": 2}, "all"]),
        past(["alike"], half_life={"days": 1}, refresh={"days": 1}),
        time="seen_at",
    ),
    AS_OF,
)
# Twenty outputs for each of two keys, which must fit the stages that Trino allows by default.
FORTY = timed(
    42,
    timed_spec(
        history(
            ["alike", CROSS],
            [*SUMS, {"mean": "amount"}, {"sum": "clicks"}, {"distinct": "escaped"}, "since_last", "since_first"],
            windows=[{"hours": 12}, {"days": 3}, "all"],
        ),
        history(["alike", CROSS], [*SUMS, {"sum": "clicks"}], half_life={"days": 2}),
        time="seen_at",
    ),
    AS_OF,
)
WINDOWS = timed(
    43,
    timed_spec(
        history([CROSS], windows=[{"hours": 18}, "all"], known_at="settled_at", **KEEP),
        history(["head"], windows=[{"days": 1, "hours": 12}], delay={"hours": 6}, refresh={"days": 1}, unseen=-7),
        history(["flag"], [{"sum": "won"}, {"mean": "won"}, {"mean": "price"}, {"distinct": "whole"}], time="seen_on"),
        past(["head"], window={"days": 2}, refresh={"hours": 7}, known_at="settled_at"),
        time="seen_at",
    ),
    "2024-03-04 13:30:00",
)
PARTITIONS = timed(
    44,
    timed_spec(
        history(["alike"], windows=[4, "all"], delay=1),
        history(["head"], SUMS, half_life=3, refresh=4),
        past(["head"], half_life=2.5, smoothing=0.5, target="grade", classes=GRADES),
        past(["alike"], refresh=3, prior=0.5, noise=0.1, target="clicks"),
        target="won",
        weight="copies",
        partition_by="tenant",
        time="tick",
    ),
    13,
)
GAPS = timed(
    45,
    timed_spec(
        history(["head"], SUMS, half_life={"hours": 6}),
        history(["head"], ["count", "since_last"], windows=[{"hours": 6}]),
        past(["head"], half_life={"hours": 6}, smoothing=0.01),
        time="seen_at",
    ),
    "1971-11-06 09:00:00",
    seen_at=("timestamp", far_apart),
)
# Neighbours a few half-lives apart, over 400 of them: wherever an implementation cuts time, some stand on both sides.
LONG_RUN = timed(
    46,
    timed_spec(history(["flag"], SUMS, half_life=1), past(["flag"], half_life=1, smoothing=1), time="tick"),
    1.5,
    size=150,
    tick=("double", lambda rng, row: rng.randrange(-400, 400) / 2),
)
BESIDE_OTHERS = timed(
    47,
    timed_spec(
        {"method": "count", "columns": ["alike"]},
        history(["alike", "head"], WINDOWED, max_cross=2, known_at="settled_at"),
        {"method": "out_of_fold", "columns": ["alike"]},
        past(["alike"], statistic="woe", target="won"),
        time="seen_at",
    ),
    None,
)


@pytest.mark.parametrize(
    "claim",
    [
        *agreements("small", SMALL, VERBS, everywhere=["fit_transform", "summary", "point_in_time"]),
        *agreements("forty_outputs", FORTY, ["fit_transform", "transform"], everywhere=["fit_transform", "transform"]),
        *agreements("windows", WINDOWS, without(VERBS, "report")),
        *agreements("partitions", PARTITIONS, VERBS),
        *agreements("gaps", GAPS, ["fit_transform", "summary"], everywhere=["fit_transform"]),
        *agreements("long_run", LONG_RUN, ["fit_transform", "summary"]),
        *agreements("beside_other_methods", BESIDE_OTHERS, ["fit_transform", "mapping", "summary", "report"]),
    ],
)
def test_agrees_with_the_reference(built, claim):
    claim.check(built)


EVENTS = {"x": "text", "tick": "integer", "v": "double"}
RATES = {"x": "text", "tick": "integer", "y": "double"}
HISTORY = {"method": "history", "time": "tick"}
PAST = {"method": "past_only", "delay": 0, "time": "tick"}
CARDS = [("a", 1, 10), ("a", 3, 20), ("a", 3, 30), ("b", 4, 5), ("a", 8, nan), ("a", 9, 40)]
OF_V = HISTORY | {"statistics": ["count", {"sum": "v"}, {"mean": "v"}, {"distinct": "v"}, "since_last"]}
NAMES_OF_V = ["x_h_count", "x_h_sum_v", "x_h_mean_v", "x_h_distinct_v", "x_h_since_last"]
NOTHING = [0, 0, None, 0, None]


def by_name(names, rows):
    return dict(zip(names, zip(*rows, strict=True), strict=True))


KNOWN = [
    known(
        "window_holds_its_start_and_not_its_end",
        EVENTS,
        CARDS,
        {None: HISTORY | {"statistics": ["count", "since_last", {"mean": "v"}, "since_first"], "windows": [5, "all"]}},
        {
            "x_history_count_5": [0, 1, 1, 0, 2, 1],
            "x_history_count": [0, 1, 1, 0, 3, 4],
            "x_history_since_last": [None, 2, 2, None, 5, 1],
            "x_history_mean_v_5": [None, 10, 10, None, 25, None],
            "x_history_mean_v": [None, 10, 10, None, 20, 20],
            "x_history_since_first": [None, 2, 2, None, 7, 8],
        },
    ),
    known(
        "default_is_a_count_that_reads_no_target_and_no_weight",
        {"x": "text", "tick": "integer", "y": "text", "w": "double"},
        [("a", 1, "?", -1), ("a", 2, None, None), ("a", 3, "?", 5)],
        {None: {"method": "history"}},
        {"x_history_count": [0, 1, 2]},
        time="tick",
        weight="w",
    ),
    known(
        "durations_are_named_as_written_and_times_count_to_the_microsecond",
        {"x": "text", "seen_at": "timestamp"},
        [("a", datetime(2024, 1, 1)), ("a", datetime(2024, 1, 2, 12)), ("a", datetime(2024, 1, 2, 12, 0, 0, 1))],
        {
            "h": {
                "method": "history",
                "statistics": ["count", "since_last"],
                "windows": [{"days": 1, "hours": 12}, {"weeks": 1}, {"minutes": 90, "seconds": 5}],
            }
        },
        {
            "x_h_count_1d12h": [0, 1, 1],
            "x_h_count_1w": [0, 1, 2],
            "x_h_count_90m5s": [0, 0, 1],
            "x_h_since_last": [None, 129_600, 1e-6],
        },
        time="seen_at",
        everywhere=True,
    ),
    known(
        "distinct_value_stays_while_any_of_its_rows_is_in_the_window",
        {"x": "text", "tick": "integer", "c": "text"},
        [("a", 0, "p"), ("a", 0, "p"), ("a", 2, "p"), ("a", 2, "P"), ("a", 4, None), ("a", 6, "p"), ("a", 9, "")],
        {"h": HISTORY | {"statistics": [{"distinct": "c"}], "windows": [3, "all"]}},
        {"x_h_distinct_c_3": [0, 0, 1, 1, 2, 0, 1], "x_h_distinct_c": [0, 0, 1, 1, 2, 2, 2]},
    ),
    known(
        "huge_value_leaves_no_trace_once_out_of_the_window",
        EVENTS,
        [("a", 0, 1e15), ("a", 1, 0.1), ("a", 3, 0.2), ("a", 4, 0.3), ("a", 50, 0)],
        {"h": HISTORY | {"statistics": [{"sum": "v"}, {"mean": "v"}], "windows": [2]}},
        {"x_h_sum_v_2": [0, 1e15, 0.1, 0.2, 0], "x_h_mean_v_2": [None, 1e15, 0.1, 0.2, None]},
    ),
    known(
        "integers_do_not_overflow_and_booleans_count_as_one",
        {"x": "text", "tick": "integer", "v": "integer", "b": "boolean"},
        [("a", 0, 2**31 - 1, True), ("a", 1, 2**31 - 2, None), ("a", 2, None, False), ("a", 3, 0, True)],
        {"h": HISTORY | {"statistics": [{"sum": "v"}, {"sum": "b"}, {"mean": "b"}]}},
        {"x_h_sum_v": [0, 2**31 - 1, 2**32 - 3, 2**32 - 3], "x_h_sum_b": [0, 1, 1, 1], "x_h_mean_b": [None, 1, 1, 0.5]},
    ),
    known(
        "late_row_counts_from_when_it_is_known",
        {"x": "text", "tick": "integer", "settled": "integer"},
        [("a", 0, 7), ("a", 1, 2), ("a", 3, None), ("a", 7, 7), ("a", 9, 9)],
        {"h": HISTORY | {"statistics": ["count", "since_last", "since_first"], "known_at": "settled"}},
        {
            "x_h_count": [0, 0, 1, 1, 3],
            "x_h_since_last": [None, None, 1, 5, 2],
            "x_h_since_first": [None, None, 1, 5, 7],
        },
    ),
    known(
        "half_life_halves_and_a_long_gap_forgets",
        EVENTS,
        [("a", 0, 8), ("a", 2, 4), ("a", 6, 1), ("a", 20_006, 3), ("a", 20_008, 0)],
        {"h": HISTORY | {"statistics": ["count", {"sum": "v"}], "half_life": 2}},
        {"x_h_count_hl2": [0, 0.5, 0.375, 0, 0.5], "x_h_sum_v_hl2": [0, 4, 2, 0, 1.5]},
    ),
    # At tick 2: n = 1/4, s = 1, and p = 2 is the plain mean of 4 and 0. Long after, p = 3 is all that is left.
    known(
        "half_life_weighs_the_level_and_not_the_prior",
        RATES,
        [("a", 0, 4), ("b", 1, 0), ("a", 2, 5), ("a", 10_000, 0)],
        {"decayed": PAST | {"half_life": 1, "smoothing": 1}, "recent": PAST | {"window": 5, "smoothing": 1}},
        {"x_decayed": [None, 4, 2.4, 3], "x_recent": [None, 4, 3, None]},
    ),
    known(
        "refresh_rounds_down_also_before_zero_and_leaves_k_alone",
        EVENTS,
        [("a", -11, 0), ("a", -10, 0), ("a", -1, 0), ("a", 0, 0), ("a", 9, 0), ("a", 10, 0)],
        {"h": HISTORY | {"statistics": ["count", "since_last"], "windows": [10], "refresh": 10}},
        {"x_h_count_10": [0, 1, 1, 2, 2, 2], "x_h_since_last": [None, 1, 1, 1, 1, 1]},
    ),
    known(
        "weeks_start_on_thursday_as_1970_did",
        {"x": "text", "day": "date"},
        [("a", date(2024, 1, day)) for day in (1, 3, 4, 10, 11)],
        {"h": {"method": "history", "time": "day", "refresh": {"weeks": 1}}},
        {"x_h_count": [0, 0, 2, 2, 4]},
    ),
    known(
        "fit_serves_a_future_level_an_unseen_level_and_a_new_partition_alike",
        {"x": "text", "shop": "text", "tick": "integer", "v": "double"},
        [("a", "s", 1, 10), ("a", "s", 3, 20), ("a", "s", 5, 99), ("later", "s", 7, 1)],
        {"h": OF_V},
        by_name(NAMES_OF_V, [[2, 30, 15, 2, 2], NOTHING, NOTHING, NOTHING]),
        scoring=[("a", "s"), ("later", "s"), ("new", "s"), ("a", "new")],
        as_of=5,
        partition_by="shop",
    ),
    known(
        "point_in_time_gives_each_row_once_and_rows_asked_are_not_events",
        EVENTS,
        [row for row in CARDS if row[1] != 8],
        {"h": OF_V},
        by_name(NAMES_OF_V, [NOTHING, [1, 10, 10, 1, 2], [1, 10, 10, 1, 2], [4, 100, 25, 4, 91], NOTHING]),
        asking=[("a", -5), ("a", 3), ("a", 3), ("a", 100), ("new", 5)],
    ),
    known(
        "point_in_time_in_a_new_partition_is_a_first_row",
        {"x": "text", "shop": "text", "tick": "integer", "y": "double"},
        [("a", "s", 1, 4), ("b", "s", 2, 0)],
        {"past": PAST | {"smoothing": 1, "noise": 0.5}, "prior": PAST | {"prior": 7}, "h": HISTORY},
        {"x_past": [3, 2, None], "x_prior": [74 / 11, 7, 7], "x_h_count": [1, 0, 0]},
        asking=[("a", "s", 3), ("new", "s", 3), ("a", "new", 3)],
        partition_by="shop",
    ),
    known(
        "point_in_time_without_events",
        EVENTS,
        [],
        {"h": OF_V},
        by_name(NAMES_OF_V, [NOTHING]),
        asking=[("a", 1)],
    ),
]


@pytest.mark.parametrize("claim", KNOWN)
def test_right_value(built, claim):
    claim.check(built)


# After the first row, the targets are 0, 4, 8, with 32 as their sum of squares. The whole past predicts 0, 0, 4/3 and
# the last tick 0, 0, 4, so the squared errors sum to 16 + 400/9 and to 32.
# Each count is alone in its tenth, so it predicts the mean.
RISING = numbered(RATES, [("a", 0, 0), ("a", 1, 0), ("a", 2, 4), ("a", 3, 8)])
JUDGED = small_spec(RATES, {"all": PAST | {"noise": 0.5}, "last": PAST | {"window": 1}, "h": HISTORY})


@given(model=macro("report", RISING, JUDGED))
def test_report_judges_past_only_by_its_own_values_without_noise(built, model):
    scores = {row["encoding"]: row["holdout_r2"] for row in built[model].rows}
    assert scores == pytest.approx({"x_all": 1 - (16 + 400 / 9) / 32, "x_last": 0, "x_h_count": 0}, abs=1e-9)
