"""The same rows and spec give the same bits, in whatever order the engine adds them up."""

import random
from datetime import date, timedelta

import duckdb
import pytest
from harness import Model, Table, macro
from harness.claims import EVERY_ENGINE, QUICK_ENGINES
from harness.serving import Served

from dbt_encoders import Compiler

START, AS_OF = date(2024, 1, 1), "timestamp '2024-03-01 00:00:00'"
DAYS, HOURS = {"days": 9}, {"hours": 30}
FOLDS = {"method": "out_of_fold"}
PAST = {"method": "past_only", "delay": 0}
OF_V = [{name: "v"} for name in ("sum", "mean", "std", "first", "last")]
ENTRIES = {
    "means": [
        {"method": "target_mean"},
        {"method": "target_mean", "smoothing": "per_level"},
        {"method": "target_mean", "statistic": "std"},
        {"method": "target_mean", "columns": ["town"], "parent": "city"},
        {"method": "target_mean", "columns": ["band"], "monotonic": "auto"},
        {"method": "leave_one_out"},
        {"method": "group", "statistics": OF_V[1:3]},
    ],
    "folds": [
        FOLDS,
        FOLDS | {"columns": ["town"], "min_count": 3, "noise": 0.1},
        FOLDS | {"folds": 12},
        FOLDS | {"fold_column": "town", "smoothing": 5},
        FOLDS | {"smoothing": "per_level", "folds": 4},
        FOLDS | {"statistic": "std", "folds": 3},
        FOLDS | {"statistic": "woe", "target": "won"},
        FOLDS | {"columns": ["band"], "monotonic": "increasing"},
    ],
    "past": [
        PAST,
        PAST | {"window": DAYS},
        PAST | {"half_life": HOURS},
        {"method": "history", "statistics": OF_V, "windows": ["all", DAYS, {"rows": 5}]},
        {"method": "history", "columns": ["town"], "statistics": ["count", *OF_V[:2]], "half_life": HOURS},
    ],
    "tokens": [FOLDS | {"columns": ["word"], "aggregate": ["mean", "sum"]}],
}


def spec_of(name, is_weighted=False):
    entries = [{"columns": ["city"], "suffix": f"e{number}"} | entry for number, entry in enumerate(ENTRIES[name])]
    derive = {"band": {"from": "v", "bins": {"quantiles": 8}}, "word": {"from": "note", "tokens": "words"}}
    derive = {column: rule for column, rule in derive.items() if any(column in each["columns"] for each in entries)}
    top = {"target": "y", "row_id": "id", "time": "day", "encoders": entries}
    return top | ({"derive": derive} if derive else {}) | ({"weight": "w"} if is_weighted else {})


def random_rows(size):
    rng = random.Random(1)
    for number in range(size):
        town = int(rng.paretovariate(0.5)) % 30
        note = " ".join(rng.sample("abcdef", 4))
        day, y = START + timedelta(days=rng.randrange(15 if town % 2 else 50)), rng.gauss(town, 3) * 1e3
        yield number, f"c{town % 4}", f"t{town}", note, day, rng.gauss(0, 1), y, int(y > 2e3), rng.random()


TYPES = {"id": "integer", "city": "text", "town": "text", "note": "text", "day": "date"}
TYPES |= {"v": "double", "y": "double", "won": "integer", "w": "double"}
ROWS = list(random_rows(400))
TRAIN, SHUFFLED = Table(TYPES, ROWS), Table(TYPES, random.Random(2).sample(ROWS, len(ROWS)))
NEW = Model(f"select id, city, town, note, v from {TRAIN}")


@QUICK_ENGINES
@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("name", ENTRIES)
def test_the_order_of_the_rows_changes_no_bit(built, name, is_weighted):
    spec = spec_of(name, is_weighted)
    for one, other in [
        [macro("fit_transform", rows, spec) for rows in (TRAIN, SHUFFLED)],
        [macro("transform", NEW, spec, macro("fit", rows, spec, as_of=AS_OF)) for rows in (TRAIN, SHUFFLED)],
    ]:
        assert differing(built[one].sorted("id"), built[other].sorted("id")) == set()


def differing(these, those):
    assert these
    return {name for one, other in zip(these, those, strict=True) for name in other if one[name] != other[name]}


@EVERY_ENGINE
def test_a_smoothed_mean_has_the_same_bits_on_every_engine(built):
    spec = {"target": "y", "row_id": "id", "encoders": [FOLDS | {"columns": ["town"], "smoothing": 3}]}
    one, other = (built[macro("fit_transform", rows, spec)].sorted("id") for rows in (TRAIN, SHUFFLED))
    assert differing(one, other) == set()


@QUICK_ENGINES
def test_a_summary_gives_the_same_bits_too(built):
    spec = {"target": "y", "weight": "w", "encoders": spec_of("means")["encoders"][:4]}
    fits = [macro("fit_from_summary", macro("summarize", rows, spec, "day"), spec) for rows in (TRAIN, SHUFFLED)]
    one, other = (built[macro("transform", NEW, spec, fit)].sorted("id") for fit in fits)
    assert differing(one, other) == set()


@QUICK_ENGINES
@pytest.mark.parametrize("name", ["means", "tokens"])
def test_the_encoder_gives_the_bits_of_transform(built, name):
    served = Served.of(TRAIN, spec_of(name))
    scored = built[served.transform(NEW)].sorted("id")
    assert differing(scored, served.encoder(built).transform_many(scored)) == set()


@QUICK_ENGINES
def test_the_same_tokens_in_another_order_get_the_same_bits(built):
    values = {}
    for row in built[Served.of(TRAIN, spec_of("tokens")).transform(NEW)].rows:
        outputs = tuple(value for name, value in row.items() if name.startswith("word_"))
        values.setdefault(frozenset(row["note"].split()), set()).add(outputs)
    assert [len(found) for found in values.values()] == [1] * 15


@pytest.mark.duckdb_only
def test_the_number_of_threads_changes_no_bit():
    spec = {"target": "y", "row_id": "id", "time": "id"}
    spec["encoders"] = [FOLDS | {"columns": ["town"]}, PAST | {"columns": ["town"]}]
    sql, prints = Compiler().fit_transform("train", spec), set()
    with duckdb.connect() as db:
        db.execute("create table train as select id, hash(id) % 99 as town, sin(id) as y from range(300000) as t(id)")
        for threads in (1, 3):
            db.execute(f"set threads = {threads}")
            prints.add(db.execute(f"select bit_xor(hash(encoded)) from ({sql}) as encoded").fetchone())
    assert len(prints) == 1
