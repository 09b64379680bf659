"""A fit in a process that is interrupted or forked."""

import os
import signal
import subprocess
import sys

import pytest
from harness import ROOT

pytestmark = pytest.mark.duckdb_only

START = """
import multiprocessing, numpy as np
from dbt_encoders import FrameEncoder
from dbt_encoders.runner.runner import Runner
X, y = np.arange(20).reshape(-1, 1) % 3, np.arange(20.0)
encoder = FrameEncoder({"encoders": [{"method": "target_mean", "columns": ["x0"]}]})
"""
# The fit's query never ends, so the signal comes while it runs.
INTERRUPTED = """
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
import os, signal, threading

def endless(runner, *arguments):
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    return "select count(*) from range(1000000000000) where md5(range::varchar) = ''"

Runner.fit_sql = endless
print(cross_val_score(make_pipeline(encoder, DummyRegressor()), X, y, cv=2))
"""
FORKED = """
def rows(_):
    return len(encoder.fit_transform(X, y))

rows(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(rows, range(2)))
"""


def run(code, folder):
    environment = os.environ | {"TMPDIR": str(folder), "PYTHONPATH": str(ROOT / "python")}
    done = subprocess.run([sys.executable, "-c", START + code], env=environment, capture_output=True, timeout=60)
    assert list(folder.glob("dbt_encoders*")) == []
    return done


def test_ctrl_c_in_a_query_ends_a_cross_validation(tmp_path):
    done = run(INTERRUPTED, tmp_path)
    assert (done.returncode, done.stdout) == (-signal.SIGINT, b"")
    assert done.stderr.endswith(b"\nKeyboardInterrupt\n")


def test_forked_workers_leave_no_folder(tmp_path):
    assert run(FORKED, tmp_path).stdout == b"[20, 20]\n"
