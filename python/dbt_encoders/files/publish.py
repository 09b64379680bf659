"""Replace the files of the output folder as one set."""

import contextlib
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dbt_encoders.files.job import Job
from dbt_encoders.files.outputs import FORMATS, OUTPUTS
from dbt_encoders.files.signals import uninterrupted

notes = logging.getLogger(__name__)


def publish(job: Job, scratch: Path) -> None:
    """Moves the job's outputs from `scratch`. After a failure the folder is as it was."""
    new = list(job.outputs.values())
    named = [job.output / f"{name}.{form}" for name in OUTPUTS if not OUTPUTS[name].format for form in FORMATS]
    others = [path for path in named if path not in new and path.is_file() and not job.reads(path)]
    # Such as the test features of a job that has lost its `test`: they belong to the set that is replaced.
    outdated = [path for path in others if path.suffix == f".{job.format}"]
    with uninterrupted(), _staging(job.output) as staging:
        for path in new:
            shutil.move(scratch / path.name, staging)  # may copy to another disk, so it comes before any rename
        with _locked(job.output):
            earlier = {path: staging / f"earlier_{path.name}" for path in new + outdated if os.path.lexists(path)}
            # All earlier files leave before a new one comes, so that not even a crash can mix two runs.
            _rename_all([*earlier.items(), *((staging / path.name, path) for path in new)])
        for path in earlier.values():
            path.unlink()
    for path in others:
        fate = "has been removed" if path in outdated else "may not match the new files"
        notes.warning(f"{path} is from an earlier job, and {fate}.")


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    for done, (old, new) in enumerate(moves):
        try:
            old.replace(new)
        except BaseException:
            for back, moved in reversed(moves[:done]):
                moved.replace(back)
            raise


@contextlib.contextmanager
def _staging(output: Path) -> Iterator[Path]:
    created = [folder for folder in (output, *output.parents) if not folder.exists()]
    output.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=".incomplete_", dir=output))
    try:
        yield staging
    finally:
        if any(staging.glob("earlier_*")):
            notes.warning(f"earlier outputs could not be put back or removed. They are in {staging}.")
        else:
            shutil.rmtree(staging)
        for folder in created:
            with contextlib.suppress(OSError):  # it holds the outputs
                folder.rmdir()


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two jobs that end together take turns."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):  # some network disks have no locks
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
