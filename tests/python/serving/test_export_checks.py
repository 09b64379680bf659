"""`export` reads a fitted table as carefully as `transform` does."""

import os
import shlex
import subprocess

import pytest
from harness import Model, Table, given, macro
from harness.claims import QUICK_ENGINES
from harness.messages import raised

from dbt_encoders import Encoder, ExportError
from tools.engines.postgres import find_programs
from tools.engines.processes import HOST

pytestmark = QUICK_ENGINES

COUNT = {"method": "count", "columns": ["city"]}
SPEC = {"encoders": [COUNT]}
TRAIN = Table({"city": "text", "empty": "integer"}, [("a", None), ("a", None), ("b", None)])
WIDER = {"encoders": [COUNT, COUNT | {"columns": ["empty"]}]}
FITTED = macro("fit", TRAIN, WIDER)


def export(rest, spec=SPEC):
    return macro("export", Model(f"select * from {FITTED} {rest}"), spec)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (export("where coalesce(level_key, '') <> 'b|'"), "stale or missing rows"),
        (export(f"union all select * from {FITTED}"), "holds a key twice"),
        (export("where row_kind <> 'column'"), "lacks the `column` row"),
        (export("", {"encoders": [COUNT | {"scale": "log"}]}), "another signature"),
    ],
    ids=["lost", "doubled", "no_type", "other_options"],
)
def test_a_damaged_fitted_table_stops_it(built, model, cause):
    assert cause in raised(built[model].error)


@given(model=export("where false"))
def test_an_empty_fitted_table_builds_and_does_not_serve(built, model):
    with pytest.raises(ExportError, match="empty fitted table"):
        Encoder.from_rows(built[model].rows)


@given(part=export(""), whole=export("", WIDER))
def test_a_part_of_the_spec_and_a_column_that_was_always_null(built, part, whole):
    assert Encoder.from_rows(built[part].rows).transform({"city": "a"}) == {"city_count_encoded": 2}
    encoder = Encoder.from_rows(built[whole].rows)
    counts = [encoder.transform({"city": "a", "empty": value})["empty_count_encoded"] for value in (None, 1, 0.5, "x")]
    assert counts == [3, 1, 1, 1]


ODD = ['a "b"', "c\\n", "é\n\t"]


@pytest.mark.engines("postgres")
@given(model=macro("export", macro("fit", Table({"city": "text"}, zip([*ODD, ODD[0]])), SPEC), SPEC))
def test_after_a_copy_by_psql_the_message_gives_a_command_that_works(built, model, tmp_path):
    table = built[model].project.relation(built[model].name)
    psql = [find_programs() / "psql", "-X", "-h", HOST, "-p", os.environ["DBT_ENCODERS_PORT"], "-U", "dbt", "postgres"]
    for copied in (table, f"(select row_to_json(e) from {table} as e)"):
        subprocess.run([*psql, "-c", f"\\copy {copied} to export.jsonl"], cwd=tmp_path, check=True)
        with pytest.raises(ExportError, match="write it with: psql ") as refusal:
            Encoder.load(tmp_path / "export.jsonl")
    arguments = shlex.split(str(refusal.value).split("with: psql ")[1])
    subprocess.run([*psql, *(each.replace("YOUR_EXPORT", table) for each in arguments)], cwd=tmp_path, check=True)
    encoder = Encoder.load(tmp_path / "export.jsonl")
    assert [encoder.transform({"city": city})["city_count_encoded"] for city in ODD] == [2, 1, 1]
