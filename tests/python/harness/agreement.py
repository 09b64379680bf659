"""Compares rows with the rows expected, and says which columns differ."""

import math


def assert_same_rows(got, expected, by=("id",)):
    """Each expected row stands once in `got`, with the same values in the expected columns."""
    assert expected, "nothing to compare"
    found = {tuple(row[column] for column in by): row for row in got}
    wanted = {tuple(row[column] for column in by): row for row in expected}
    assert len(found) == len(got), "rows are doubled"
    assert found.keys() == wanted.keys(), f"rows lost or added: {found.keys() ^ wanted.keys()}"
    differences = {}
    for key, row in wanted.items():
        for column, value in row.items():
            if not is_same(found[key][column], value):
                differences.setdefault(column, []).append(f"row {key} has {found[key][column]!r}, expected {value!r}")
    assert not differences, "\n".join(
        f"{column}: {len(rows)} differ; {rows[0]}" for column, rows in differences.items()
    )


def is_same(got, expected):
    """Floats agree to 1e-9, or large ones to 14 digits: a relative 1e-9 would pass an error of 1 in a mean near 1e9."""
    if None in (got, expected) or float not in (type(got), type(expected)):
        return got == expected
    return math.isnan(got) if math.isnan(expected) else math.isclose(got, expected, rel_tol=1e-14, abs_tol=1e-9)
