"""Replace the files of the output folder as one set."""

import contextlib
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.job import FORMATS, Job
from dbt_encoders.files.signals import uninterrupted

notes = logging.getLogger(__name__)


def check_leftovers(job: Job, new: list[Path]) -> None:
    """Beside the new files, one that an earlier job wrote would pass for part of their set."""
    tables = [f"{name}.{form}" for name in ("train_features", "test_features", "mapping") for form in FORMATS]
    for path in (job.output / name for name in [*tables, "export.jsonl"]):
        if path not in new and path.is_file() and not job.reads(path):
            if path.suffix in (f".{job.format}", ".jsonl"):
                remedy = "Remove it, or choose another `output`"
                raise JobError(f"{path} is from an earlier job, and this job would not write it again. {remedy}.")
            notes.warning(f"{path} is from an earlier job, and may not match the new files.")


def publish(output: Path, new: list[Path], scratch: Path) -> None:
    """Moves the files of those names from `scratch`. After a failure the folder is as it was."""
    with uninterrupted(), _staging(output) as staging:
        for path in new:
            shutil.move(scratch / path.name, staging)  # may copy to another disk, so it comes before any rename
        with _locked(output):
            earlier = {path: staging / f"earlier_{path.name}" for path in new if os.path.lexists(path)}
            # All earlier files leave before a new one comes, so that not even a crash can mix two runs.
            _rename_all([*earlier.items(), *((staging / path.name, path) for path in new)])
        for path in earlier.values():
            path.unlink()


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
