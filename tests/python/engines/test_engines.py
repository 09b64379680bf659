"""`tools.engines` hands on its command's status, and leaves no server behind."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import ROOT

ENGINES = [sys.executable, "-m", "tools.engines"]


@pytest.mark.duckdb_only
def test_status_is_the_commands():
    assert subprocess.call([*ENGINES, "duckdb", "sh", "-c", "exit 7"], cwd=ROOT) == 7


@pytest.mark.engines("postgres")
def test_postgres_does_not_sort_by_code_point(project):
    assert project.sql("select 'a' < 'B' as is_by_locale").column("is_by_locale") == [True]


@pytest.mark.engines("postgres")
def test_server_stops_when_the_run_is_terminated():
    command = [*ENGINES, "postgres", "sh", "-c", "echo ready; exec sleep 600"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert len(children) == 2
    assert [child for child in children if Path("/proc", child).exists()] == []
