"""A shop's nightly build in real dbt: stores come, go and return, and then the feed breaks."""

import random
from datetime import date, timedelta

import pytest
import reference
from harness import Jinja, Table, call
from harness.agreement import assert_same_rows

pytestmark = [pytest.mark.slow, pytest.mark.duckdb_only]

FIRST = date(2024, 3, 1)
TYPES = {"id": "integer", "day": "date", "household": "integer", "store": "text", "amount": "double"}
CODES = ["store_label_encoded", "store_labelcount_encoded", "store_one_hot_encoded_0", "band_label_encoded"]
SPEC = {
    "time": "day",
    "codes": "kept",
    "max_age": {"days": 2},
    "derive": {"band": {"from": "household", "bins": {"quantiles": 4}}},
    "encoders": [
        {"method": "label", "columns": ["store", "band"]},
        {"method": "labelcount", "columns": ["store"]},
        {"method": "one_hot", "columns": ["store"], "top": 1},
        {
            "method": "history",
            "columns": ["household"],
            "statistics": ["count", {"mean": "amount"}, "since_last"],
            "windows": [{"days": 7}],
        },
    ],
}
WATCHED = SPEC | {"encoders": SPEC["encoders"][3:]}


def purchases(number):
    """Store m is shut from day 5 to day 24. From day 3 on, every fifth day opens one that sorts before the others."""
    rng = random.Random(100 + number)
    stores = ["x"] * 30 + ["y"] * 30 + (["m"] * 40 if not 5 <= number < 25 else [])
    stores += [f"a{9 - opened}" for opened in range((number + 2) // 5)]
    day = FIRST + timedelta(number)
    return [(number * 1000 + n, day, rng.randrange(900), rng.choice(stores), rng.gauss(50, 9)) for n in range(600)]


# A table, and no var, says which night it is, so that dbt parses once.
CLOCK = "{{ source('data', 'clock') }}"
TODAY = f"(select day from {CLOCK})"
AS_OF = Jinja("'(select day from ' ~ source('data', 'clock') ~ ')'")
SOURCE = "{{ source('data', 'purchases') }}"


def ref(name):
    return Jinja(f"ref('{name}')")


MODELS = {
    "recent.sql": f"select * from {SOURCE} where day between {TODAY} - 14 and {TODAY} - 1"
    f" and not (select stalled from {CLOCK})",
    "fitted.sql": call(
        "fit",
        ref("recent"),
        SPEC,
        as_of=AS_OF,
        previous=Jinja("this"),
    ),
    "today.sql": f"select * from {SOURCE} where day = {TODAY}",
    "scored.sql": call("transform", ref("today"), SPEC, ref("fitted")),
    "trained.sql": call("fit_transform", ref("recent"), SPEC, previous=ref("fitted")),
}
TEST = {
    "dbt_encoders.stable_values": {
        "name": "stable",
        "arguments": {"spec": WATCHED, "reference": "source('data', 'before')"},
    }
}


class Shop:
    def __init__(self, project):
        self.project = project
        self.load(row for number in range(-14, 40) for row in purchases(number))
        project.load(Table(dict.fromkeys(reference.output_names(WATCHED), "double"), []), "before")
        project.load(Table({"day": "date", "stalled": "boolean"}, [(FIRST, False)]), "clock")
        project.configure(models={"+materialized": "table"})
        project.write({f"models/{name}": sql for name, sql in MODELS.items()})
        project.write({"models/scored.yml": {"models": [{"name": "scored", "data_tests": [TEST]}]}})
        self.manifest = project.dbt("parse").result

    def load(self, rows):
        self.project.load(Table(TYPES, list(rows)), "purchases")

    def night(self, number, *flags, stalled="false"):
        clock = self.project.relation("clock")
        self.project.sql(f"update {clock} set day = date '{FIRST + timedelta(number)}', stalled = {stalled}")
        return self.project.dbt("build", *flags, manifest=self.manifest, check=False)

    def keep_as_reference(self):
        before, scored = map(self.project.relation, ("before", "scored"))
        self.project.sql(f"create or replace table {before} as select * from {scored}")

    def codes(self, model):
        rows = self.project.read(model).rows
        return {(name, row["household" if "band" in name else "store"], row[name]) for row in rows for name in CODES}

    def stored(self):
        rows = self.project.read("fitted").rows
        return {
            (row["encoding"], row["level_key"]): row["value"]
            for row in rows
            if row["encoding"] in CODES and row["row_kind"] in ("level", "unseen")
        }


def test_thirty_nights_and_then_a_broken_feed(project):
    shop, known = Shop(project), {}
    for number in [*range(12), 11, *range(12, 30)]:
        if number == 7:
            assert "forget" in shop.night(number, stalled="true").errors["fitted"]
            continue
        run = shop.night(number)
        assert run.success, (number, run.error)
        stored = shop.stored()
        assert known.items() <= stored.items()
        known = stored
        for name in CODES[:2]:
            codes = [code for (output, _), code in stored.items() if output == name]
            assert len(set(codes)) == len(codes)
        served = {(name, level): code for name, level, code in shop.codes("scored")}
        assert all(served.get((name, level), code) == code for name, level, code in shop.codes("trained"))
        shop.keep_as_reference()
    assert [known["store_label_encoded", f"{store}|"] for store in ("m", "x", "y", "a9", "a8")] == [0, 1, 2, 3, 4]

    last = project.read("scored").rows
    assert "stale" in shop.night(33, "--exclude", "fitted", "trained").errors["scored"]
    assert_same_rows(project.read("scored").rows, last)

    every = [row for number in range(10, 32) for row in purchases(number)]
    week = (FIRST + timedelta(23), FIRST + timedelta(29))
    shop.load((*row[:4], row[4] * 100) if week[0] <= row[1] <= week[1] else row for row in every)
    assert shop.night(30).statuses["stable"] == "fail"
    shop.load(row for row in every if not week[0] <= row[1] <= week[1])
    assert shop.night(30).statuses["stable"] == "fail"

    shop.load(every)
    assert shop.night(30, "--full-refresh").statuses["stable"] == "pass"
    assert shop.stored()["store_label_encoded", "m|"] > 0
