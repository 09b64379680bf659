"""A search judges NumPy's stand-ins for outputs, so those must be what the macros give."""

import numpy as np
import pyarrow as pa
import pytest

from dbt_encoders import FrameEncoder
from dbt_encoders.search.candidates import Arithmetic, BesideGroup, Count, MeanTarget
from dbt_encoders.search.part import Level, Part
from dbt_encoders.search.sample import Sample
from dbt_encoders.search.start import Start
from dbt_encoders.search.writing import written

pytestmark = pytest.mark.duckdb_only

KEY = (Level("area", 8), Level("town"))
CANDIDATES = [
    Arithmetic("ratio", "area", "rooms"),
    BesideGroup((Level("town"),), "area", "difference"),
    Count(KEY),
    MeanTarget(KEY),
    MeanTarget((Level("rooms"),)),
]
SPEC = {"target": "y", "keep": ["area", "rooms"], "encoders": []}


@pytest.mark.parametrize("is_weighted", [False, True])
def test_stand_ins(is_weighted):
    rng = np.random.default_rng(0)
    area, rooms, town = np.minimum(rng.lognormal(size=200), 2), rng.integers(5, size=200), rng.geometric(0.2, 200)
    columns = {"area": pa.array(area, mask=rng.random(200) < 0.1), "rooms": rooms, "town": town}
    rows = pa.table(columns | {"y": area + rooms / 2 + town % 2 + rng.normal(0, 0.2, 200)})
    sample = Sample.of(rows, SPEC, [], rng.random(200) if is_weighted else None)
    start = Start(SPEC, {}, {"method": "out_of_fold", "suffix": "mean", "fold_column": "fold"}, {})
    part = Part(start, sample, *sample.splits()[0])
    spec, _ = written(start, "encoders: []", [], [("", CANDIDATES)])

    encoder, taught = (
        FrameEncoder(spec, allow_leak=True),
        sample.rows.take(part.taught).append_column("fold", [part.folds]),
    )
    trained = encoder.fit_transform(taught, sample_weight=part.weights)
    new = encoder.transform(sample.rows.take(part.held).drop_columns("y"))
    for each in CANDIDATES:
        names = [piece.name for piece in each.pieces(start)]
        expected = np.vstack([table.select(names).to_pandas() for table in (trained, new)])
        np.testing.assert_allclose(each.values(part), expected, atol=1e-8, err_msg=str(each))
