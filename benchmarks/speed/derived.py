"""`out_of_fold` on the words of a text and on the bins of a number, at a tenth of the size and at the full size."""

from functools import partial

from benchmarks.compiler import Spec, call, compiled, spec_of
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import spot_check
from benchmarks.speed.data import generate, uniform
from benchmarks.speed.peers import SMOOTHING, by_hand
from benchmarks.speed.section import Job, Section

VOCABULARY = 50_000
QUANTILES = 10


def words(section: Section) -> None:
    """Texts of two to five skewed words, with capitals and punctuation."""
    first, second, *others = (f"floor({VOCABULARY + 1} ** {uniform(i)})::bigint" for i in range(5))
    rest = " || ".join(f"if({uniform(10 + i)} < 0.6, ' word' || {word}, '')" for i, word in enumerate(others))
    title = f"'Word' || {first} || [' ', ', ', '/', ' - '][1 + row_id % 4] || 'word' || {second} || {rest}"
    spec = _spec("word", {"from": "title", "tokens": "words"})
    _measure(section, "words", spec, by_hand.words(), {"title": title}, 1_000_000)


def grams(section: Section) -> None:
    """No peer makes the same values, so only the growth is timed: with the rows, and with the length of each text."""
    spec = _spec("gram", {"from": "title", "tokens": {"grams": 3}})
    models, seconds = compiled({"train_features": call("fit_transform", "train", spec)}), []
    for rows, parts in ((20_000, 1), (80_000, 1), (20_000, 4)):
        title = " || ".join(f"md5(row_id || '{part}')" for part in range(parts))
        data = generate("grams", section.rows(rows), {"title": title})
        name = f"{section.rows(rows):,} texts of {32 * parts} characters"
        check = partial(spot_check, spec_of(), data, parts=("train",))
        seconds.append(section.time_models(name, models, data, check).seconds)
    section.figure("grams, time at 4 times the rows", seconds[1] / seconds[0], 6, 4)
    section.figure("grams, time at 4 times the length", seconds[2] / seconds[0], 6, 4)


def bins(section: Section) -> None:
    spec = _spec("band", {"from": "income", "bins": {"quantiles": QUANTILES}})
    income = f"round(exp(9 + 3 * {uniform(0)}), 2)"
    _measure(section, "ten quantile bins", spec, by_hand.bins(QUANTILES), {"income": income}, 5_000_000)


def _spec(name: str, derivation: dict[str, object]) -> Spec:
    return spec_of({"method": "out_of_fold", "columns": [name], "smoothing": SMOOTHING}, derive={name: derivation})


def _measure(
    section: Section, title: str, spec: Spec, peer: dict[str, str], columns: dict[str, str], full_size: int
) -> None:
    models = compiled({"train_features": call("fit_transform", "train", spec)})
    seconds = []
    for rows in (section.rows(full_size // 10), 10 * section.rows(full_size // 10)):
        data = generate("derived", rows, columns)
        peers: dict[str, Job] = {"DuckDB SQL by hand": partial(on_duckdb.build, peer, data)}
        seconds.append(section.time_beside(partial(on_duckdb.build, models, data), peers, f", {rows:,} rows"))
    (small, _), (ours, sql) = seconds
    section.figure(f"{title}, time over hand-written DuckDB SQL", ours / sql, 1.5, 1)
    section.figure(f"{title}, time over that of a tenth of the rows", ours / small, 13, 10)
