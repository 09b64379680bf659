"""The subreddit counts of Wojciech Rosinski's article on category encoding with the KaggleDays Reddit data."""

import pytest
from harness import Model, Table, call, macro

pytestmark = pytest.mark.engines("duckdb", "postgres")

# The article gives the five largest of 41 counts. The other 36 here are made up, and smaller.
TOP_FIVE = [221941, 98233, 33559, 32010, 25567]
COUNTS = Table({"subreddit": "text", "posts": "integer"}, [(f"r{n}", n) for n in [*TOP_FIVE, *range(1, 37)]])
POSTS = Model(f"select subreddit from {COUNTS}, generate_series(1, posts)")
SPEC = {
    "encoders": [
        {"method": "count", "columns": ["subreddit"], "suffix": "count"},
        {"method": "count", "columns": ["subreddit"], "suffix": "scaled", "scale": "max"},
        {"method": "labelcount", "columns": ["subreddit"], "suffix": "rank"},
        {"method": "labelcount", "columns": ["subreddit"], "suffix": "ascending", "order": "ascending"},
    ]
}
TRAINING = Model(f"with encoded as ({call('fit_transform', POSTS, SPEC)}) select distinct * from encoded")
SCORING = macro("transform", COUNTS, SPEC, fitted=macro("fit", POSTS, SPEC))


@pytest.mark.parametrize("model", [TRAINING, SCORING], ids=["fit_transform", "transform"])
def test_subreddit_counts(built, model):
    rows = {row["subreddit"]: row for row in built[model].rows}
    top = [rows[f"r{n}"] for n in TOP_FIVE]
    assert len(built[model].rows) == 41
    assert [row["subreddit_count"] for row in top] == TOP_FIVE
    assert [round(row["subreddit_scaled"], 6) for row in top] == [1, 0.442609, 0.151207, 0.144228, 0.115197]
    assert [row["subreddit_rank"] for row in top] == [0, 1, 2, 3, 4]
    assert [row["subreddit_ascending"] for row in top] == [40, 39, 38, 37, 36]
