"""A stored table that has lost what its checks compare is refused, and not read with those checks off."""

import pytest
from harness import Model, Table, call, given, macro
from harness.claims import QUICK_ENGINES
from harness.refusals import wrong_data

ROWS = Table(
    {"id": "integer", "day": "integer", "shop": "text", "city": "text", "size": "integer"},
    [(1, 1, "s", "a", 1), (2, 1, "s", "a", 2), (3, 2, "s", "b", 2)],
)
SPEC = {"partition_by": "shop", "encoders": [{"method": "count", "columns": ["city", ["city", "size"]], "suffix": "n"}]}
FITTED, SUMMARY = macro("fit", ROWS, SPEC), macro("summarize", ROWS, SPEC, "day")
SHARED = ["format_version", "row_kind", "encoding", "signature", "section_count", "partition_key", "level_key"]
CELLS = ["period", "key_id", "target_id", "known_time", "counted_rows"]
SUMS = ["target_n", "target_sum", "target_sum_big", "target_m2", "target_min", "target_max"]
COLUMNS = {FITTED: [*SHARED, "train_rows", "value", "fit_id"], SUMMARY: [*SHARED, "train_rows", *CELLS, *SUMS]}
READERS = {FITTED: call("transform", ROWS, SPEC, "stored"), SUMMARY: call("fit_from_summary", "stored", SPEC)}


def read(table, select):
    return Model(f"with stored as ({select}) select * from ({READERS[table]}) as result")


def without(table, condition):
    return read(table, f"select * from {table} where not coalesce({condition}, false)")


def blanked(table, column, kind):
    blank = f"case when row_kind <> '{kind}' then {column} end as {column}"
    return read(table, f"select {', '.join(blank if name == column else name for name in COLUMNS[table])} from {table}")


IS_COLUMN = "row_kind = 'column'"
BLANK = "NULL in place of a signature or a count"


@pytest.mark.parametrize(
    "refusal",
    [
        wrong_data("fit: no column rows", without(FITTED, IS_COLUMN), "lacks the `column` row", everywhere=True),
        *(
            wrong_data(
                f"fit: no column row for {name}",
                without(FITTED, f"{IS_COLUMN} and encoding = '{name}'"),
                f"type of {name}",
                "Fit again",
            )
            for name in ("shop", "city", "size")
        ),
        wrong_data("fit: NULL signature of output", blanked(FITTED, "signature", "output"), BLANK, everywhere=True),
        *(
            wrong_data(f"fit: NULL {column} of {kind}", blanked(FITTED, column, kind), BLANK, "Fit again")
            for column, kinds in {
                "signature": ["column"],
                "section_count": ["output"],
                "train_rows": ["output", "level", "unseen"],
                "row_kind": ["level"],
            }.items()
            for kind in kinds
        ),
        wrong_data("fit: NULL version", blanked(FITTED, "format_version", "level"), "unknown format version"),
        wrong_data("summary: no column rows", without(SUMMARY, IS_COLUMN), "missing rows", "full-refresh"),
        *(
            wrong_data(f"summary: NULL {column} of {kind}", blanked(SUMMARY, column, kind), BLANK, "full-refresh")
            for column, kind in [
                ("signature", "output"),
                ("signature", "column"),
                ("section_count", "output"),
                ("train_rows", "cell"),
                ("counted_rows", "cell"),
            ]
        ),
    ],
)
def test_is_refused(built, refusal):
    refusal.check(built)


NO_SIZES = Model(f"select id, shop, city, nullif(size, size) as size from {ROWS}")


@QUICK_ENGINES
@given(
    whole=blanked(FITTED, "signature", "no such kind"),
    always_null=macro("transform", ROWS, SPEC, macro("fit", NO_SIZES, SPEC)),
)
def test_a_whole_table_passes_even_where_a_column_held_no_value(built, whole, always_null):
    assert built[whole].column("city_n", order_by="id") == [2, 2, 1]
    assert built[always_null].column("city_n", order_by="id") == [2, 2, 1]
