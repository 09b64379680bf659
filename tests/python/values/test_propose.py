"""`propose` on planted tables: what it tells apart, what it leaves out, and that what it prints runs."""

import datetime as dt
import random
import re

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
        db.register("train", table := pa.Table.from_pylist(rows))
        found = propose(db, "train", table.column_names, target=target, **arguments)
        assert yaml.safe_load(found["yaml"]) == found["spec"]
        sql = Compiler().fit_transform("numbered", {"row_id": "position"} | found["spec"])
        db.execute("create view numbered as select *, row_number() over () as position from train")
        assert len(db.sql(sql).to_arrow_table()) == len(rows)
    return found


def methods_of(spec, column):
    names = [column, *(name for name, rule in spec.get("derive", {}).items() if rule["from"] == column)]
    return {entry["method"] for entry in spec["encoders"] if any(name in entry["columns"] for name in names)}


@ON_DUCKDB
def test_it_tells_the_kinds_of_column_apart():
    found = proposal(ROWS)
    spec, rules = found["spec"], list(found["spec"]["derive"].values())
    assert (spec["row_id"], found["leaks"]) == ("id", [])
    assert methods_of(spec, "shop") == {"out_of_fold", "count"}
    assert methods_of(spec, "colour") == {"one_hot"}
    assert methods_of(spec, "price") == methods_of(spec, "country") == set()
    assert {"from": "review", "tokens": "words"} in rules
    assert {"from": "tags", "tokens": {"delimiter": "|"}} in rules
    assert {"from": "day", "part": "weekday"} in rules
    assert not any(isinstance(key, list) for entry in spec["encoders"] for key in entry["columns"])
    assert re.search(r"#   price: a number.*\n#   country: it has one value", found["yaml"])
    assert proposal(ROWS[::-1])["yaml"] == found["yaml"]


@ON_DUCKDB
def test_time_brings_history_and_a_delay_past_only():
    assert methods_of(proposal(ROWS, time="day")["spec"], "shop") == {"out_of_fold", "count", "history"}
    delayed = proposal(ROWS, time="day", delay={"days": 2}, exclude=["review", "tags"])["spec"]
    assert methods_of(delayed, "shop") == {"past_only", "count", "history"}
    assert methods_of(delayed, "review") == set()


@ON_DUCKDB
def test_max_outputs_keeps_the_most_useful():
    spec = proposal(ROWS, max_outputs=1)["spec"]
    assert (len(Compiler().outputs(spec)), methods_of(spec, "shop")) == (1, {"out_of_fold"})


@ON_DUCKDB
def test_a_cross_is_kept_where_only_the_pair_tells():
    rng = random.Random(2)
    pairs = [(rng.randrange(20), rng.randrange(20)) for _ in range(6000)]
    rows = [{"a": f"a{a}", "b": f"b{b}", "y": int(rng.random() < 0.2 + 0.6 * ((a + b) % 2))} for a, b in pairs]
    assert sorted(proposal(rows)["spec"]["encoders"][0]["columns"][-1]) == ["a", "b"]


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
    assert (found["leaks"], methods_of(found["spec"], "extra")) == (["extra"], set())
    assert "extra: WARNING" in found["yaml"]
    frame = pd.DataFrame(rows)
    with pytest.warns(UserWarning, match="'extra' all but gives the target away"):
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
        ([{"x": 0.5, "y": 1}, {"x": 0.7, "y": 0}], {}, "no column of the table is one to encode"),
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
    project.write({"models/train.sql": f"select * from {project.load(Table(types, SMALL), 'planted')}"})
    project.dbt("run")
    run = project.dbt("run-operation", "propose", "--args", "{model: train, target: y}")
    [printed] = [event.info.msg for event in run.events if event.info.name == "PrintEvent"]
    assert printed == proposal(SMALL)["yaml"]


@ON_DUCKDB
def test_a_file_and_a_frame_give_that_spec_too(tmp_path, capsys):
    frame, spec = pd.DataFrame(SMALL), proposal(SMALL)["spec"]
    frame.to_csv(tmp_path / "train.csv", index=False)
    assert main(["propose", str(tmp_path / "train.csv"), "--target", "y"]) == 0
    assert yaml.safe_load(capsys.readouterr().out)["spec"] == spec
    assert FrameEncoder().fit(frame.drop(columns="y"), frame["y"]).spec_ == spec
