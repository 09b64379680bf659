"""`propose` on planted tables: what it tells apart, what it leaves out, and that what it prints runs."""

import datetime as dt
import json
import random

import duckdb
import pandas as pd
import pyarrow as pa
import pytest
import yaml
from harness import Table

from dbt_encoders import Compiler, FrameEncoder, SpecError
from dbt_encoders.__main__ import main
from dbt_encoders.compiler.proposing import propose

ON_DUCKDB = pytest.mark.duckdb_only


def planted(size=3000):
    """The target follows the shop, a word of the review and a tag. `price` and `colour` tell nothing."""
    rng, rows = random.Random(1), []
    good, words = set(rng.sample(range(40), 20)), [f"w{n}x" for n in range(60)]
    for number in range(size):
        shop, review, tags = rng.randrange(40), rng.sample(words, 6), rng.sample("abcdefgh", 2)
        chance = 0.05 + 0.45 * (shop in good) + 0.25 * (min(review) < "w15") + 0.2 * ("a" in tags)
        rows.append(
            {
                "id": number,
                "shop": 1000 + shop,
                "price": round(rng.uniform(1, 99), 2),
                "colour": rng.choice(["red", "green", "blue"]),
                "country": "NO",
                "review": " ".join(review),
                "tags": "|".join(tags),
                "day": dt.date(2024, 1, 1) + dt.timedelta(rng.randrange(90)),
                "y": int(rng.random() < chance),
            }
        )
    return rows


ROWS = planted()


def proposal(rows, target="y", **arguments):
    """Its YAML is the spec, and the spec runs."""
    with duckdb.connect() as db:
        db.register("train", pa.Table.from_pylist(rows))
        found = propose(db, "train", target=target, **arguments)
        assert yaml.safe_load(found["yaml"]) == found["spec"]
        sql = Compiler().fit_transform("numbered", {"row_id": "position"} | found["spec"])
        db.execute("create view numbered as select *, row_number() over () as position from train")
        assert len(db.sql(sql).to_arrow_table()) == len(rows)
    return found


def methods_of(spec, column):
    names = [column, *(name for name, rule in spec.get("derive", {}).items() if rule["from"] == column)]
    return {entry["method"] for entry in spec["encoders"] if any(name in entry["columns"] for name in names)}


def keys_of(spec):
    return [key for entry in spec["encoders"] if entry["method"] != "number" for key in entry["columns"]]


def causes(found):
    return {(warning["column"], warning["cause"]) for warning in found["warnings"]}


@ON_DUCKDB
def test_it_tells_the_kinds_of_column_apart():
    found = proposal(ROWS)
    spec, rules = found["spec"], list(found["spec"]["derive"].values())
    assert (spec["row_id"], spec["keep"], causes(found)) == ("id", ["shop", "price"], {("id", "id")})
    assert methods_of(spec, "shop") == {"out_of_fold", "count"}
    assert {"method": "label", "suffix": "code", "levels": ["blue", "green", "red"], "columns": ["colour"]} in spec[
        "encoders"
    ]
    assert methods_of(spec, "day") == {"number", "label"}
    assert methods_of(spec, "price") == methods_of(spec, "country") == set()
    assert {"from": "review", "tokens": "words"} in rules
    assert {"from": "tags", "tokens": {"delimiter": "|"}} in rules
    assert {"from": "day", "part": "weekday"} in rules
    assert not any(isinstance(key, list) for entry in spec["encoders"] for key in entry["columns"])
    assert "# country is left out: it has one value" in found["yaml"]
    assert proposal(ROWS[::-1])["yaml"] == found["yaml"]


@ON_DUCKDB
def test_time_brings_history_and_a_delay_past_only():
    assert methods_of(proposal(ROWS, time="day")["spec"], "shop") == {"out_of_fold", "count", "history"}
    delayed = proposal(ROWS, time="day", delay={"days": 2}, exclude=["review", "tags"])["spec"]
    assert methods_of(delayed, "shop") == {"past_only", "count", "history"}
    assert methods_of(delayed, "review") == set()


@ON_DUCKDB
def test_max_outputs_keeps_the_most_useful():
    spec = proposal(ROWS, max_outputs=1, kinds={"shop": "category"})["spec"]
    assert (len(Compiler().outputs(spec)), methods_of(spec, "shop")) == (1, {"out_of_fold"})


@ON_DUCKDB
def test_every_column_gets_an_output_before_any_gets_a_second():
    rng = random.Random(4)
    rows = [{f"c{n}": rng.choice("abc") for n in range(8)} for _ in range(400)]
    rows = [row | {"y": "xyz"[(row["c0"] == "a") + (row["c1"] == rng.choice("ab"))]} for row in rows]
    found = proposal(rows, max_outputs=10)
    assert (set(keys_of(found["spec"])), found["warnings"]) == ({f"c{n}" for n in range(8)}, [])
    assert len(Compiler().outputs(found["spec"] | {"row_id": "id"})) == 10
    assert [warning["cause"] for warning in proposal(rows, max_outputs=6)["warnings"]] == ["dropped"] * 2


def with_signal(make, size=600):
    """A column `x` made from a rank from 0, which the target follows."""
    rng = random.Random(5)
    ranks = rng.sample(range(size), size)
    return [{"x": make(rank), "z": rng.random(), "y": rank / size + rng.gauss(0, 0.2)} for rank in ranks]


@ON_DUCKDB
@pytest.mark.parametrize("make", [lambda n: n, lambda n: 2_000_000_000 + 9973 * n, lambda n: n // 10, lambda n: n / 7])
def test_a_number_that_predicts_is_kept_and_is_no_code(make):
    found = proposal(with_signal(make))
    assert (found["spec"]["keep"], found["spec"]["encoders"], found["warnings"]) == (["x", "z"], [], [])


@ON_DUCKDB
@pytest.mark.parametrize(
    ("make", "options", "unread"),
    [
        (lambda n: f"{n // 2} bhp", {}, False),
        (lambda n: f"${n * 17.25:,.2f}", {}, False),
        (lambda n: f"{n // 3},{n % 3 * 25 + 1} €", {"decimal": ","}, False),
        (lambda n: " " if n % 50 == 0 else str(n / 4), {}, False),
        (lambda n: "?" if n % 3 == 0 else str(n / 4), {}, True),
        (lambda n: dt.timedelta(minutes=n), {}, False),
        (lambda n: dt.time(n // 60, n % 60), {}, False),
    ],
    ids=["unit", "currency", "comma", "blank", "mark", "duration", "time_of_day"],
)
def test_a_number_in_another_form_is_read(make, options, unread):
    found = proposal(with_signal(make))
    assert found["spec"]["encoders"] == [{"method": "number", "columns": ["x"], **options}]
    assert causes(found) == ({("x", "unread")} if unread else set())
    assert not unread or 'NULL in 200 of its rows, which hold text such as "?"' in found["yaml"]


@ON_DUCKDB
def test_digits_with_a_zero_in_front_are_levels():
    assert "number" not in methods_of(proposal(with_signal(lambda n: f"{n // 10:03}"))["spec"], "x")


@ON_DUCKDB
def test_a_struct_is_left_out_with_the_reason():
    found = proposal(with_signal(lambda n: {"a": n}))
    assert (found["spec"]["keep"], causes(found)) == (["z"], {("x", "opaque")})


@ON_DUCKDB
def test_kinds_override_what_a_column_is_taken_for():
    kinds = {"ID": "number", "shop": "category", "price": "id", "review": "category", "colour": "text"}
    found = proposal(ROWS[:600], kinds=kinds)
    spec = found["spec"]
    assert (spec["keep"], found["warnings"]) == (["id"], [])
    assert {rule["from"] for rule in spec["derive"].values() if "tokens" in rule} == {"tags", "colour"}
    assert {"shop", "review"} <= set(keys_of(spec))


def visits():
    """Ten rows for each patient. The target is the patient's own level, plus the ward's."""
    rng = random.Random(6)
    own = [rng.gauss(0, 1) for _ in range(100)]
    rows = [{"patient": f"p{n % 100}", "ward": rng.choice("abc"), "year": 1980 + n // 25} for n in range(1000)]
    return [row | {"y": own[n % 100] + (row["ward"] == "a") / 2 + rng.gauss(0, 0.3)} for n, row in enumerate(rows)]


@ON_DUCKDB
def test_levels_that_give_the_target_are_named_and_group_by_follows_them():
    [warning] = proposal(visits())["warnings"]
    assert warning["remedy"] == {"group_by": "patient"}
    rows = [row | {"name": row["patient"] + "!"} for row in visits()]
    found = proposal(rows, **warning["remedy"])
    [means] = [entry for entry in found["spec"]["encoders"] if entry["method"] == "out_of_fold"]
    assert (means["group_by"], found["warnings"], methods_of(found["spec"], "patient")) == ("patient", [], set())
    assert methods_of(found["spec"], "name") == {"out_of_fold"}
    assert "name  # 100 values, holdout R² 0.000" in found["yaml"]


@ON_DUCKDB
def test_with_a_time_a_column_that_moves_forward_is_no_key():
    shocks = [random.Random(year).gauss(0, 1) for year in range(40)]
    rows = [
        row | {"turn": n, "season": f"season {row['year']}/{row['year'] + 1}", "y": row["y"] + shocks[n // 25]}
        for n, row in enumerate(visits())
    ]
    assert {"year", "season"} <= {key for key in keys_of(proposal(rows)["spec"]) if isinstance(key, str)}
    found = proposal(rows, time="turn")
    assert (found["spec"]["keep"], causes(found)) == (["year", "turn"], {("season", "forward")})
    assert "year" not in str(found["spec"]["encoders"])


@ON_DUCKDB
def test_two_small_columns_that_tell_nothing_are_not_crossed():
    rng = random.Random(7)
    rows = [{"a": f"a{rng.randrange(20)}", "b": f"b{rng.randrange(20)}", "y": rng.randrange(2)} for _ in range(3000)]
    assert set(map(str, keys_of(proposal(rows)["spec"]))) == {"a", "b"}


@ON_DUCKDB
def test_a_cross_is_kept_where_only_the_pair_tells():
    rng = random.Random(2)
    pairs = [(rng.randrange(20), rng.randrange(20)) for _ in range(6000)]
    rows = [{"a": f"a{a}", "b": f"b{b}", "y": int(rng.random() < 0.2 + 0.6 * ((a + b) % 2))} for a, b in pairs]
    assert sorted(keys_of(proposal(rows)["spec"])[-1]) == ["a", "b"]


@ON_DUCKDB
@pytest.mark.parametrize(
    "leak",
    [
        lambda row: row["y"],
        lambda row: ["stayed", "left"][row["y"]],
        lambda row: row["price"] if row["y"] else None,
        lambda row: row["price"] + 100 * row["y"],
    ],
    ids=["a_copy", "a_renamed_label", "null_where_the_target_is_0", "a_number_that_parts_the_classes"],
)
def test_a_leak_is_left_out_and_named(leak):
    rows = [{"shop": row["shop"], "price": row["price"], "extra": leak(row), "y": row["y"]} for row in ROWS]
    found = proposal(rows)
    assert (causes(found), "extra" in str(found["spec"])) == ({("extra", "leak")}, False)
    assert "WARNING: extra is left out" in found["yaml"]
    assert "extra" in str(proposal(rows, **found["warnings"][0]["remedy"])["spec"])
    frame = pd.DataFrame(rows)
    with pytest.warns(UserWarning, match="'extra' is left out: it all but gives the target away"):
        assert "extra" not in FrameEncoder(keep="all").fit_transform(frame.drop(columns="y"), frame["y"])


@ON_DUCKDB
def test_awkward_names_and_levels_come_out_right():
    names, levels = ["no", "Order Date", 'it\'s "x"', "a: #b", "select", "1.10", "é"], ["null", "~", "y", "a'b\\", ""]
    rng = random.Random(3)
    rows = [{name: rng.choice(levels) for name in names} | {"on": rng.choice(["yes", "no"])} for _ in range(200)]
    spec = proposal(rows, target="on")["spec"]
    assert spec["positive"] == "yes"
    assert {key for entry in spec["encoders"] for key in entry["columns"]} == set(names)


@ON_DUCKDB
@pytest.mark.parametrize(
    ("rows", "arguments", "cause"),
    [
        ([{"x": "a", "y": 1}, {"x": "b", "y": 1}], {}, "constant"),
        ([{"x": "a", "y": 1}], {"target": "z"}, "no such column"),
        ([{"x": 0.5, "y": 1}, {"x": 0.5, "y": 0}], {}, "no column of the table is of use"),
        ([{"x": 0.5, "y": 1}, {"x": 0.7, "y": 0}], {"kinds": {"x": "date"}}, "calls x date, but it is of the type"),
        ([{"x": 0.5, "y": 1}], {"kinds": {"x": "float"}}, "number, category, tags"),
        ([{"x": "a", "y": 1}, {"x": None, "y": 0}], {"group_by": "x"}, "value of x in every row"),
        ([{f"x{n}": 1 for n in range(2001)} | {"y": 1}], {}, "at most 2,000"),
        ([{"x": "a", "y": 1}], {"delay": 1}, "`delay` needs `time`"),
    ],
)
def test_refused(rows, arguments, cause):
    with pytest.raises(SpecError, match=cause):
        proposal(rows, **arguments)


SMALL = [{name: row[name] for name in ("id", "shop", "price", "colour", "day", "y")} for row in ROWS[:400]]


@pytest.mark.engines(..., "bigquery")
def test_the_operation_gives_the_same_spec_on_every_engine(project):
    types = {"id": "integer", "shop": "integer", "price": "double", "colour": "text", "day": "date", "y": "integer"}
    types |= {"street": "text", "power": "text", "buyer": "integer"}
    rows = [
        row | {"street": f"s{n % 11}", "power": f"{n % 97} bhp" if n % 9 else "?", "buyer": n % 50}
        for n, row in enumerate(SMALL)
    ]
    project.write({"models/train.sql": f"select * from {project.load(Table(types, rows), 'planted')}"})
    project.dbt("run")
    given = {"target": "y", "time": "day", "group_by": "buyer", "kinds": {"shop": "category"}}
    run = project.dbt("run-operation", "propose", "--args", json.dumps(given | {"model": "train"}))
    [printed] = [event.info.msg for event in run.events if event.info.name == "PrintEvent"]
    assert printed == proposal(rows, **given)["yaml"]


@ON_DUCKDB
def test_a_file_and_a_frame_give_that_spec_too(tmp_path, capsys):
    frame, spec = pd.DataFrame(SMALL), proposal(SMALL)["spec"]
    frame.to_csv(tmp_path / "train.csv", index=False)
    assert main(["propose", str(tmp_path / "train.csv"), "--target", "y"]) == 0
    assert yaml.safe_load(capsys.readouterr().out)["spec"] == spec
    assert FrameEncoder().fit(frame.drop(columns="y"), frame["y"]).spec_ == spec
