"""Tell what a long job is doing. A short one prints nothing."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

QUIET_SECONDS = 10.0
REPEAT_SECONDS = 30.0


@contextlib.contextmanager
def progress(steps: int, quiet: float | None = None) -> Iterator[Callable[[str], None]]:
    """Prints each step as it starts, and again while it lasts. A thread does so, since one query may take minutes."""
    quiet, repeat = (quiet, quiet) if quiet else (QUIET_SECONDS, REPEAT_SECONDS)
    started, ended, begun = time.monotonic(), threading.Event(), list[str]()

    def tell(*doing: str) -> None:
        begun.extend(doing)
        minutes, seconds = divmod(int(time.monotonic() - started), 60)
        if begun and 60 * minutes + seconds >= quiet:
            sys.stderr.write(f"[{minutes}:{seconds:02}] step {len(begun)} of {steps}: {begun[-1]}\n")

    def watch() -> None:
        wait = quiet
        while not ended.wait(wait):
            tell()
            wait = repeat

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield tell
    finally:
        ended.set()
