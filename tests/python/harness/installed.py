"""The package as users get it, and a small project of theirs."""

import shutil
import subprocess

from harness.nodes import Jinja, Table, call
from harness.project import ROOT

TRAIN = Table(
    {"id": "integer", "user_id": "text", "response": "integer"},
    [(1, "A1", 0), (2, "A1", 1), (3, "A1", 1), (4, "A1", 0)],
)
SPEC = {"target": "response", "encoders": [{"method": "leave_one_out", "columns": ["user_id"], "suffix": "mean"}]}
# Owen Zhang's worked example, by id.
TRAINING_VALUES = [2 / 3, 1 / 3, 1 / 3, 2 / 3]
SCORED_VALUES = [0.5] * 4


def three_verbs(train, spec=SPEC):
    return {
        "models/fitted.sql": call("fit", train, spec),
        "models/trained.sql": call("fit_transform", train, spec),
        "models/scored.sql": call("transform", train, spec, fitted=Jinja("ref('fitted')"), allow_leak=True),
    }


def git(folder, *args):
    identity = ["-c", "user.name=tests", "-c", "user.email=tests@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *args], cwd=folder, check=True, capture_output=True, text=True).stdout


def release(folder):
    """A git repository of the checkout as it stands, with its examples, tagged `release`."""
    for name in git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in (["init"], ["add", "."], ["commit", "--message", "Release"], ["tag", "release"]):
        git(folder, *command)
    return folder
