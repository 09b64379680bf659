"""Tell what a long job is doing. A short one prints nothing."""

import sys
import threading
import time
from typing import Self

QUIET_SECONDS = 10.0
REPEAT_SECONDS = 30.0


class Progress:
    """Prints each step as it starts, and again while it lasts. A thread does so, since one query may take minutes."""

    def __init__(self, steps: int) -> None:
        self._steps = steps
        self._number = 0
        self._doing = ""
        self._started = time.monotonic()
        self._ended = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._watcher.join()

    def step(self, doing: str) -> None:
        self._number += 1
        self._doing = f"step {self._number} of {self._steps}: {doing}"
        self._print()

    def _watch(self) -> None:
        wait = QUIET_SECONDS
        while not self._ended.wait(wait):
            self._print()
            wait = REPEAT_SECONDS

    def _print(self) -> None:
        seconds = time.monotonic() - self._started
        if seconds >= QUIET_SECONDS and self._doing:
            sys.stderr.write(f"[{seconds // 60:.0f}:{int(seconds % 60):02}] {self._doing}\n")
