"""Builds what `write_dbt` wrote on the engine, without dbt, and compares it with the pipeline."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd

from dbt_encoders.compiler.host import Host
from harness.nodes import Table
from harness.warehouse import ENGINE

SOURCES = {"train": "source('data', 'train')", "score": "source('data', 'score')"}


def table_of(frame, **types):
    """NULL where the frame has NaN."""
    kinds = {"f": "double", "i": "bigint", "b": "boolean", "O": "text", "M": "timestamp"}
    rows = [[None if pd.isna(value) else value for value in row.values()] for row in frame.to_dict("records")]
    return Table({name: types.get(name, kinds[frame[name].dtype.kind]) for name in frame}, rows)


def build(project, name):
    """Returns the predictions."""
    macros = "".join(file.read_text("utf-8") for file in (project.path / "macros" / name).iterdir())
    dbt = SimpleNamespace(dateadd=lambda unit, count, column: f"{column} + interval '{count}' {unit}")
    host, built = Host(ENGINE, overrides=macros, names={"dbt": dbt}), []

    def ref(model):
        if model not in built:
            text = (project.path / "models" / name / f"{model}.sql").read_text("utf-8")
            sql = host.render(text, ref=ref, source=lambda _, table: project.relation(table), config=lambda **_: "")
            project.sql(f"drop table if exists {project.relation(model)}")
            project.create(model, sql)
            built.append(model)
        return project.relation(model)

    ref(f"{name}_predictions")
    return project.read(f"{name}_predictions")


def assert_predicts(rows, pipeline, X, row_id="id"):
    """`rows` are in the order of X once they are sorted."""
    if len(classes := getattr(pipeline, "classes_", [])) > 2:
        expected = dict(zip((f"prediction_{each}" for each in classes), pipeline.predict_proba(X).T, strict=True))
    else:
        expected = {"prediction": pipeline.predict_proba(X)[:, 1] if len(classes) else pipeline.predict(X)}
    assert rows.columns == [row_id, *expected]
    for column, values in expected.items():
        assert len(set(values)) > 1, "the model has learned nothing"
        np.testing.assert_allclose(rows.column(column, row_id), values, rtol=0, atol=1e-6)


def thresholds(project, name, column):
    """The numbers that the written trees compare a column with."""
    texts = "".join(file.read_text("utf-8") for file in (project.path / "models" / name).glob("*.sql"))
    return sorted({float(each) for each in re.findall(rf"x\d+_{column} (?:<=|>) (\S+)", texts)})
