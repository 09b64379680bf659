"""Let a job clean up when it is told to stop."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextlib.contextmanager
def _handling(handler: Callable[[int], None]) -> Iterator[None]:
    """Only the main thread may set handlers. A signal that is ignored, as under nohup, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [number for number in STOPS if is_main and signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, lambda received, _: handler(received)) for number in numbers}
    try:
        yield
    finally:
        for number, previous in earlier.items():
            signal.signal(number, previous)


@contextlib.contextmanager
def stoppable() -> Iterator[list[int]]:
    """Each signal acts as Ctrl-C. Yields those received, since DuckDB turns that into an error of its own."""
    received: list[int] = []

    def stop(number: int) -> None:
        received.append(number)
        raise KeyboardInterrupt

    with _handling(stop):
        yield received


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal waits until the block has ended."""
    waiting: list[int] = []
    try:
        with _handling(waiting.append):
            yield
    finally:
        if waiting:
            signal.raise_signal(waiting[0])
