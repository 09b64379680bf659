"""Will an aircraft be late next week? Trains the nightly example's model, and writes it into examples/dbt.

Run `python examples/nightly.py` after `make run`, with the extra `frames`.
"""

from pathlib import Path

import duckdb
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.pipeline import make_pipeline

from dbt_encoders import FrameEncoder, write_dbt

HERE = Path(__file__).parent
SPEC = {
    "time": "cut_off",
    "events": {"flights": {"time": "flight_date"}},
    "derive": {"airline": {"from": "carrier", "latest": {"events": "flights", "columns": ["tailnum"]}}},
    "encoders": [
        {
            "method": "history",
            "events": "flights",
            "columns": ["tailnum"],
            "statistics": ["since_last", {"sum": "distance"}, {"mean": "is_late"}],
            "windows": [{"days": 7}, {"days": 28}],
        },
        {"method": "label", "columns": ["airline"]},
    ],
}

with duckdb.connect(HERE.parent / "build/examples.duckdb", read_only=True) as db:
    rows = db.sql("from nightly_history where known_at <= '2013-10-01' order by cut_off, tailnum").to_arrow_table()
    flights = db.sql("from nightly_flights").to_arrow_table()

model = HistGradientBoostingClassifier(max_iter=10, max_leaf_nodes=8, learning_rate=0.3, random_state=0)
pipeline = make_pipeline(FrameEncoder(SPEC, events={"flights": flights}), model)
pipeline.fit(rows.select(["tailnum", "cut_off"]), rows["will_be_late"].to_numpy())
written = write_dbt(
    pipeline,
    HERE / "dbt",
    name="nightly",
    train="ref('nightly_history')",
    score="ref('nightly_newest')",
    row_id=["tailnum", "cut_off"],
    events={"flights": "ref('nightly_flights')"},
    period="cut_off",
)
print(*written, sep="\n")
