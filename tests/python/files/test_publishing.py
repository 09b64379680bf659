"""The files of the output folder change as one set."""

import itertools
import signal
from pathlib import Path

import pytest
from harness.jobs import CLEAN, write_file, write_job

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job import read_job
from dbt_encoders.files.publish import check_leftovers, publish
from dbt_encoders.files.signals import stoppable

pytestmark = pytest.mark.duckdb_only

NAMES = ["train_features.csv", "test_features.csv", "mapping.csv", "export.jsonl"]
EARLIER = dict.fromkeys(NAMES, "earlier") | {"notes.txt": "mine"}
NEW = dict.fromkeys(NAMES, "new") | {"notes.txt": "mine"}
RENAMES = range(2 * len(NAMES))


def run(folder, test=CLEAN, earlier=EARLIER):
    job = read_job(write_job(folder, CLEAN, test, format="csv"))
    write_file(folder / "scratch", {path.name: "new" for path in job.outputs.values()})
    if earlier:
        write_file(folder / "out", earlier)
    check_leftovers(job, list(job.outputs.values()))
    publish(job.output, list(job.outputs.values()), folder / "scratch")


def outputs(folder):
    return {path.name: path.is_file() and path.read_text() for path in (folder / "out").iterdir()}


def before_each_rename(monkeypatch, action):
    replace, calls = Path.replace, itertools.count()

    def watched(*paths):
        action(next(calls))
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", watched)


def failing_at(failing):
    def action(number):
        if number == failing:
            raise PermissionError("open in another program")

    return action


@pytest.mark.parametrize("failing", RENAMES)
def test_a_failure_between_outputs_puts_the_earlier_ones_back(tmp_path, monkeypatch, failing):
    before_each_rename(monkeypatch, failing_at(failing))
    with pytest.raises(PermissionError):
        run(tmp_path)
    assert outputs(tmp_path) == EARLIER


def test_a_first_run_that_fails_leaves_no_folder(tmp_path, monkeypatch):
    before_each_rename(monkeypatch, failing_at(1))
    with pytest.raises(PermissionError):
        run(tmp_path, earlier=None)
    assert not (tmp_path / "out").exists()


def test_a_signal_waits_for_the_whole_set(tmp_path, monkeypatch):
    before_each_rename(monkeypatch, lambda number: number == 4 and signal.raise_signal(signal.SIGTERM))
    with stoppable(), pytest.raises(KeyboardInterrupt):
        run(tmp_path)
    assert outputs(tmp_path) == NEW


def test_two_runs_never_stand_side_by_side(tmp_path, monkeypatch):
    moments = []
    before_each_rename(monkeypatch, lambda _: moments.append(set(outputs(tmp_path).values())))
    run(tmp_path)
    assert [{"earlier", "new"} <= contents for contents in moments] == [False for _ in RENAMES]
    assert outputs(tmp_path) == NEW


def test_a_job_stops_before_it_would_leave_test_features_of_another_fit(tmp_path):
    with pytest.raises(JobError, match=r"test_features\.csv is from an earlier job.*Remove it"):
        run(tmp_path, test=None)
    assert outputs(tmp_path) == EARLIER


def test_files_of_the_other_format_stay(tmp_path, caplog):
    run(tmp_path, earlier=EARLIER | {"mapping.parquet": "other"})
    assert outputs(tmp_path) == NEW | {"mapping.parquet": "other"}
    assert "mapping.parquet is from an earlier job, and may not match" in caplog.text


def test_an_input_with_an_outputs_name_stays(tmp_path):
    job = read_job(write_job(tmp_path, ("out/test_features.csv", CLEAN), format="csv"))
    write_file(tmp_path / "scratch", {path.name: "new" for path in job.outputs.values()})
    check_leftovers(job, list(job.outputs.values()))
    publish(job.output, list(job.outputs.values()), tmp_path / "scratch")
    assert outputs(tmp_path)["test_features.csv"] == CLEAN
