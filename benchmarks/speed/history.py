"""Each entity's past at each row's own time: beside hand-written windows, and at four times the rows."""

from functools import partial
from typing import Any

from benchmarks.compiler import call, compiled, spec_of
from benchmarks.speed import on_duckdb, on_postgres
from benchmarks.speed.bad_cases import LINEAR, NEAR_LINEAR, TimeModels
from benchmarks.speed.checks import spot_check_past
from benchmarks.speed.data import generate, skewed, uniform
from benchmarks.speed.peers import SMOOTHING, by_hand, with_polars
from benchmarks.speed.section import Section

ROWS = 5_000_000
EVENTS = {
    "card": skewed(100_000, 0),
    # Spread over 359 days out of order, no two at one time.
    "moment": "timestamp '2025-01-01' + to_microseconds(row_id * 618033989 % 1000000000 * 31013)",
    "amount": f"round(100 * {uniform(1)}, 2)",
}
SKEWED_EVENTS = EVENTS | {"card": f"if({uniform(2)} < 0.5, 'big', {EVENTS['card']})", "shop": skewed(10_000, 3)}

HOURS = {"1h": 1, "1d": 24, "30d": 720}
WINDOWS = [{"hours": 1}, {"days": 1}, {"days": 30}]
HISTORY = {"method": "history", "columns": ["card"]}
USUAL = HISTORY | {"statistics": ["count", {"sum": "amount"}, {"mean": "amount"}, "since_last"], "windows": WINDOWS}
HALF_LIFE = {"half_life": {"days": 7}}

SAME_CARD = "seen.card = own.card"
AGE = "(epoch_us(own.moment) - epoch_us(seen.moment)) / 1e6"


def _in_windows(**aggregates: str) -> dict[str, str]:
    return {
        f"card_history_{output}_{name}": sql.format(f"filter ({SAME_CARD} and {AGE} <= {hours * 3600})")
        for output, sql in aggregates.items()
        for name, hours in HOURS.items()
    }


def _decayed(value: str) -> str:
    return f"coalesce(sum({value} * 2 ** (-{AGE} / (7 * 86400))) filter ({SAME_CARD}), 0)"


# A title, the spec's entries, and what each output is by definition.
GROWTH: list[tuple[str, list[dict[str, Any]], dict[str, str]]] = [
    (
        "`count`, `sum`, `mean` and `since_last`",
        [USUAL],
        _in_windows(
            count="count(*) {}", sum_amount="coalesce(sum(seen.amount) {}, 0)", mean_amount="avg(seen.amount) {}"
        )
        | {"card_history_since_last": f"min({AGE}) filter ({SAME_CARD})"},
    ),
    (
        "`distinct`",
        [HISTORY | {"statistics": [{"distinct": "shop"}], "windows": WINDOWS}],
        _in_windows(distinct_shop="count(distinct seen.shop) {}"),
    ),
    (
        "`min`, `max`, `std` and `last`",
        [HISTORY | {"statistics": [{name: "amount"} for name in ("min", "max", "std", "last")], "windows": WINDOWS}],
        _in_windows(
            min_amount="min(seen.amount) {}", max_amount="max(seen.amount) {}", std_amount="stddev_pop(seen.amount) {}"
        )
        | {"card_history_last_amount": f"arg_max(seen.amount, seen.moment) filter ({SAME_CARD})"},
    ),
    (
        "a window of rows, and a faded mean",
        [
            HISTORY | {"statistics": [{"mean": "amount"}], "windows": [{"rows": 5}]},
            HISTORY | HALF_LIFE | {"statistics": [{"mean": "amount"}]},
        ],
        {
            "card_history_mean_amount_5r": f"list_avg(arg_max(seen.amount, seen.moment, 5) filter ({SAME_CARD}))",
            "card_history_mean_amount_hl7d": f"{_decayed('seen.amount')} / nullif({_decayed('1')}, 0)",
        },
    ),
    (
        "`half_life`",
        [
            HISTORY | HALF_LIFE | {"statistics": ["count", {"sum": "amount"}]},
            {"method": "past_only", "columns": ["card"], "delay": 0, "smoothing": SMOOTHING, **HALF_LIFE},
        ],
        {
            "card_history_count_hl7d": _decayed("1"),
            "card_history_sum_amount_hl7d": _decayed("seen.amount"),
            "card_past_only_encoded": f"({_decayed('seen.y')} + {SMOOTHING} * avg(seen.y)) "
            f"/ ({_decayed('1')} + {SMOOTHING})",
        },
    ),
]


def beside_peers(section: Section) -> None:
    data = generate("events", section.rows(ROWS), EVENTS)
    models = compiled({"train_features": call("fit_transform", "train", {"time": "moment", "encoders": [USUAL]})})
    ours, sql, polars = section.time_beside(
        partial(on_duckdb.build, models, data),
        {
            "DuckDB range windows by hand": partial(on_duckdb.build, by_hand.history(HOURS), data),
            "Polars rolling by hand": partial(with_polars.history, HOURS, data),
        },
    )
    section.figure("history, time over hand-written DuckDB windows", ours / sql, 1.5, 1)
    section.figure("history, time over hand-written Polars", ours / polars, 2, 1)
    own, by_windows, _ = section.results.timings
    section.figure("history, peak memory over hand-written DuckDB windows", own.peak_gb / by_windows.peak_gb, 1.5, 1)


def growth(section: Section) -> None:
    """One entity holds half the rows throughout."""
    _grow(section, "DuckDB", 200_000, section.time_models)
    with on_postgres.server() as port:
        _grow(section, "Postgres", 20_000, partial(on_postgres.time_models, section, port))


def _grow(section: Section, engine: str, full_size: int, time_models: TimeModels) -> None:
    for title, entries, definitions in GROWTH:
        model = call("fit_transform", "train", spec_of(*entries, time="moment"))
        models, seconds = compiled({"train_features": model}, engine.lower()), []
        for rows in (section.rows(full_size), 4 * section.rows(full_size)):
            data = generate("skewed_events", rows, SKEWED_EVENTS)
            check = partial(spot_check_past, definitions, data)
            seconds.append(time_models(f"{engine}, {title}, {rows:,} rows", models, data, check).seconds)
        measure = f"{engine}, {title}, one entity with half the rows: time at 4 times the rows"
        section.figure(measure, seconds[1] / seconds[0], NEAR_LINEAR, LINEAR)
