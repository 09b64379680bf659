"""Run a function in a process of its own, so that its time and peak memory owe nothing to earlier work."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

Result = TypeVar("Result")
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Run(Generic[Result]):
    result: Result
    seconds: float  # without starting Python and importing the function's module
    peak_gb: float


def run_alone(job: Callable[[], Result]) -> Run[Result]:
    # A child of the fork server starts small. A direct child would inherit this process's peak.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_timed, job).result()


def run_within(seconds: float, job: Callable[[], Result]) -> Run[Result] | None:
    """The same, or None where the job has not ended in time. Leaving the pool ends its process."""
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        try:
            return pool.apply_async(_timed, [job]).get(seconds)
        except multiprocessing.TimeoutError:
            return None


def _timed(job: Callable[[], Result]) -> Run[Result]:
    start = time.perf_counter()
    result = job()
    seconds = time.perf_counter() - start
    return Run(result, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_BYTES / 1e9)
