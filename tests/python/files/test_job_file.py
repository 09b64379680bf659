"""The job file: values as they were typed, and refusals."""

import pytest

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job import read_job
from dbt_encoders.files.job_yaml import as_texts, as_values

pytestmark = pytest.mark.duckdb_only


def test_yaml_keeps_names_and_levels_as_typed(tmp_path):
    (tmp_path / "2024").touch()
    (tmp_path / "job.yml").write_text("""
        {train: 2024, output: no, as_of: 2024-02-01T10:00:00+02:00, csv: {nullstr: NULL}, spec: {
            target: on, positive: yes,
            encoders: [{columns: [1, [a, off]], levels: [NO, 01000, 1.10, 12:30, null], noise: 1e-3}]}}""")
    job = read_job(tmp_path / "job.yml")
    entry = {"columns": ["1", ["a", "off"]], "levels": ["NO", "01000", "1.10", "12:30", None], "noise": "1e-3"}
    assert as_texts(job.spec) == {"quote": True, "target": "on", "positive": "yes", "encoders": [entry]}
    assert as_values(job.spec)["encoders"][0]["noise"] == 0.001
    assert (job.output, job.inputs["train"].csv.nullstr, job.as_of) == (
        tmp_path / "no",
        ["NULL"],
        "2024-02-01 08:00:00",
    )


def test_keys_are_text_and_aliases_work(tmp_path):
    (tmp_path / "job.yml").write_text(
        "{train: job.yml, output: out, spec: {a: &a {2024-01-31: x, NO: y, 01: z}, b: {<<: *a, NO: n}}}"
    )
    assert read_job(tmp_path / "job.yml").spec["b"] == {"2024-01-31": "x", "NO": "n", "01": "z"}


def aliases(form):
    levels = [f"a{n + 1}: &a{n + 1} " + form.format(", ".join([f"*a{n}"] * 10)) for n in range(9)]
    return "\n".join(["a0: &a0 {x: y}", *levels])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must be a mapping"),
        ("train: [", "not valid YAML"),
        ("train: {{ a }}", "not valid YAML"),
        ("{train: a, train: b}", "'train' is given twice"),
        ("{trian: a}", "unknown key 'trian'"),
        ("{train: mapping.csv, output: out}", "needs `spec`"),
        ("{train: mapping.csv, spec: {}}", "needs `output`"),
        ("{train: absent.csv, output: out, spec: {}}", "none at .*absent.csv"),
        ("{train: mapping.csv, output: mapping.csv, spec: {}}", "must be a folder"),
        ("{train: mapping.csv, output: ., format: csv, spec: {}}", "would overwrite an input"),
        ("{train: mapping.csv, output: out, format: xlsx, spec: {}}", "Allowed: parquet, csv"),
        ("{train: mapping.csv, output: out, as_of: 01/02/2024, spec: {}}", "`as_of` is '01/02/2024'"),
        ("{train: mapping.csv, output: out, csv: {ignore_errors: true}, spec: {}}", "unknown key 'ignore_errors'"),
        ("{train: mapping.csv, output: out, csv: {skip: two}, spec: {}}", "whole number"),
        ("{train: {csv: {}}, output: out, spec: {}}", "needs `train.path`"),
        ("{train: {path: mapping.csv, encoding: cp1252}, output: out, spec: {}}", "Allowed: path, csv"),
        ("{train: ., output: out, spec: {}}", "inside the folder"),
        ("{train: mapping.csv, output: out, number_rows: true, spec: {row_id: id}}", "exclude each other"),
        ("{train: mapping.csv, output: out, number_rows: id, spec: {}}", "true or false"),
        ("{2024-01-31: a}", "unknown key '2024-01-31'"),
        ("spec: &a {encoders: [*a]}", "line 1: an alias stands inside its own anchor"),
        ("spec: &a {<<: *a}", "inside its own anchor"),
        ("spec: !!binary aGk=", "the tag"),
        ("spec: !!int [1]", "the tag"),
        ('output: "\\0"', "no character"),
        pytest.param(aliases("[{}]"), "limit of 20,000 values", id="nine levels of ten aliases"),
        pytest.param(aliases("{{<<: [{}]}}"), "limit of 20,000 values", id="the same, merged"),
        pytest.param("[" * 100_000, "more than 20 deep", id="deep"),
        pytest.param(
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30)), "20 deep", id="chain"
        ),
        pytest.param("skip: 0x" + "f" * 5000, "longer than 2,000", id="long value"),
        pytest.param("#" * 1_000_001, "larger than 1,000,000 bytes", id="large"),
    ],
)
def test_a_wrong_job_is_refused(tmp_path, text, message):
    (tmp_path / "mapping.csv").touch()
    (tmp_path / "job.yml").write_text(text)
    with pytest.raises(JobError, match=message):
        read_job(tmp_path / "job.yml")
