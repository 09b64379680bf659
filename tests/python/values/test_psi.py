"""The `psi` of `drift` sees what has moved among bins, NULLs and rare levels, and takes no chance for a move."""

from math import log

import pytest
import reference
from harness import Model, call, given, macro
from harness.claims import EVERY_ENGINE, QUICK_ENGINES, Claim, numbered, small_spec
from harness.refusals import wrong_call

COUNT = {"n": {"method": "count"}}


def term(a, e):
    return (a - e) * log(a / e)


def counted(rows, **columns):
    """`rows` rows, whose columns are SQL over i, from 0."""
    items = ", ".join(f"{sql} as {name}" for name, sql in columns.items())
    return Model(f"select {items} from generate_series(0, {rows - 1}) as numbers (i)")


def drifted(before, now, **settings):
    spec = small_spec({}, COUNT, **settings)
    del spec["row_id"]
    return macro("drift", now, spec, macro("fit", before, spec))


def bins(rule):
    return {"derive": {"x": {"from": "x", "bins": rule}}}


FIFTY = bins({"quantiles": 50})
EVEN = counted(1000, x="i")
LEVELS = counted(10_000, x="i % 200")
TENANTS = counted(6000, x="i / 3", tenant="i % 3")
MOVES = {
    "top_bins_all_move_to_the_last": (
        drifted(EVEN, counted(1000, x="case when i < 400 then i else 999 end"), **FIFTY),
        term(0.6, 0.02) + 29 * term(0.0001, 0.02),
    ),
    "null_beside_bins": (
        drifted(EVEN, counted(1000, x="case when i % 2 = 0 then i end"), **FIFTY),
        term(0.5, 0.0001) + 50 * term(0.01, 0.02),
    ),
    "bins_that_training_left_empty": (
        drifted(counted(10, x="0"), counted(10, x="1 + i % 2"), **bins([0.5, 1.5])),
        term(0.0001, 1) + 2 * term(0.5, 0.0001),
    ),
    "bins_of_one_partition": (
        drifted(
            TENANTS,
            counted(6000, x="case when i % 3 = 0 then 0 else i / 3 end", tenant="i % 3"),
            partition_by="tenant",
            **bins({"quantiles": 2}),
        ),
        term(1 / 3, 1 / 6) + term(0.0001, 1 / 6),
    ),
    "bins_of_many_partitions": (
        drifted(TENANTS, counted(3, x="0", tenant="i"), partition_by="tenant", **FIFTY),
        term(1, 0.02) + 49 * term(0.0001, 0.02),
    ),
    "most_rows_turn_null": (
        drifted(LEVELS, counted(2000, x="case when i < 200 then i end")),
        term(0.9, 0.0001) + term(0.1, 1),
    ),
}


@QUICK_ENGINES
@pytest.mark.parametrize(("model", "expected"), MOVES.values(), ids=MOVES)
def test_a_move_is_seen(built, model, expected):
    assert built[model].column("psi") == [pytest.approx(expected)]


# By text, the first 20 of these levels stay as they were.
def tail_collapses(levels, rows, into):
    level = f"1000 + i % {levels}"
    return drifted(counted(rows, x=level), counted(rows, x=f"case when {level} < 1020 then {level} else {into} end"))


@pytest.mark.duckdb_only
@given(
    common=tail_collapses(200, 10_000, 1100), rare=tail_collapses(2000, 4000, 1100), new=tail_collapses(2000, 4000, 0)
)
def test_levels_past_the_first_20_cannot_all_become_one(built, common, rare, new):
    assert min(built[model].column("psi")[0] for model in (common, rare, new)) > 2


def uniform(salt):
    return f"(('0x' || md5(i || ' {salt}')[:8])::bigint + 0.5) / 2 ** 32"


KEYS = {
    **{f"even_{size}": f"floor({size} * {uniform(size)})" for size in (2, 21, 100, 200, 250, 330, 500, 1000, 5000)},
    **{f"skewed_{size}": f"floor({size} ** ({uniform(size)}))" for size in (300, 10_000, 10**7)},
    "id": "i",
    "pair": "i // 2",
    "mostly_null": f"case when {uniform('a')} < 0.1 then floor(300 * {uniform('b')}) end",
    "amount": uniform("c"),
    "tenant": f"floor(20 * {uniform('d')})",
}
FIRST, SECOND = (
    Model(f"select * from {counted(10_000, half=uniform('half'), **KEYS)} where half {side} 0.5") for side in "<>"
)
DERIVE = {"hundred": {"from": "amount", "bins": {"quantiles": 100}}}
DERIVE |= {"listed": {"from": "amount", "bins": [edge / 201 for edge in range(1, 201)]}}
EVERY_KEY = {
    "derive": DERIVE,
    "encoders": [{"method": "count", "columns": [*KEYS, *DERIVE, ["hundred", "even_2"], ["mostly_null", "even_21"]]}],
}
BY_TENANT = {
    "derive": DERIVE,
    "partition_by": "tenant",
    "encoders": [{"method": "count", "columns": ["hundred", "even_21"]}],
}


@pytest.mark.duckdb_only
@pytest.mark.parametrize("spec", [EVERY_KEY, BY_TENANT], ids=["plain", "partitioned"])
def test_two_random_halves_stay_below_a_tenth_and_a_table_equals_itself(built, spec):
    halves, same = (built[macro("drift", rows, spec, macro("fit", FIRST, spec))] for rows in (SECOND, FIRST))
    assert [row for row in halves.rows if not 0 <= row["psi"] < 0.1] == []
    assert set(same.column("psi")) == {0}


# Common levels past the first 20, rare ones, NULL, unseen ones, and bins.
MIXED = {"x": "text", "amount": "integer", "t": "integer"}
BEFORE = numbered(MIXED, [(f"c{n % 23}" if n < 480 else f"r{n // 2}" if n < 520 else None, n, n) for n in range(521)])
NOW = numbered(MIXED, [([f"c{n % 23}", f"r{n + 220}", None][n % 3], n * 3, 600) for n in range(90)])
WATCHED = {
    "time": "t",
    "derive": {"band": {"from": "amount", "bins": {"quantiles": 25}}},
    "encoders": [{"method": "history", "columns": ["x"]}, {"method": "count", "columns": ["x", "band"]}],
}
MIXED_DRIFT = macro("drift", NOW, WATCHED, macro("fit", BEFORE, WATCHED))


@EVERY_ENGINE
@given(model=MIXED_DRIFT)
def test_every_kind_of_group_and_no_psi_for_history(built, model):
    Claim(model, lambda: reference.drift(NOW.rows, WATCHED, BEFORE.rows), ("encoding",)).check(built)
    assert [row["encoding"] for row in built[model].rows if row["psi"] is None] == ["x_history_count"]


def stable(spec):
    return Model(call("test_stable", NOW, spec, macro("fit", BEFORE, spec), 0))


@QUICK_ENGINES
@given(model=stable(WATCHED))
def test_stable_leaves_history_out(built, model):
    assert built[model].column("encoding", "encoding") == ["band_count_encoded", "x_count_encoded"]


@pytest.mark.parametrize(
    "refusal", [wrong_call("history", stable(WATCHED | {"encoders": WATCHED["encoders"][:1]}), "stable_values")]
)
def test_stable_refuses_a_spec_with_nothing_to_watch(built, refusal):
    refusal.check(built)
