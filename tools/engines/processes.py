"""Installing, starting and stopping the programs that the engines need."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from dbt_encoders.files.signals import uninterrupted

HOST = "127.0.0.1"
INSTALLED = Path(__file__).resolve().parents[2] / ".engines"
START_SECONDS = 300
STOP_SECONDS = 20
# Planning the tests' queries runs through a great deal of Java. Optimising pays only for the hottest of it.
JAVA_TUNING = [
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=20000",
    "-XX:Tier4CompileThreshold=150000",
    "-XX:ReservedCodeCacheSize=512m",
    "-XX:+UseParallelGC",
]

Command = Sequence[str | Path]


class EngineError(Exception):
    """An engine cannot be installed or started."""


def apt_install(package: str) -> None:
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        raise EngineError(f"{package} is missing. Install it (on Debian: sudo apt-get install {package}).")
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-qqy", package], check=True, env=environment)


def conda_install(prefix: Path, *packages: str) -> None:
    if not shutil.which("micromamba"):
        raise EngineError(f"{packages[0]} is installed with micromamba, which is not on the PATH.")
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, *channel, *packages], check=True)


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running(command: Command, stop: int = signal.SIGTERM, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A process that does not outlive the block."""
    with ExitStack() as cleanup:
        with uninterrupted():  # a signal that interrupted `Popen` would leave a child that nothing knows of
            process = subprocess.Popen(command, **options)
            cleanup.callback(_stop, process, stop)
        yield process


def _stop(process: subprocess.Popen[bytes], stop: int) -> None:
    process.send_signal(stop)
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextmanager
def serving(command: Command, folder: Path, is_ready: Callable[[], bool], **options: Any) -> Iterator[None]:
    """A server that is ready inside the block. It works in `folder`, and logs to server.log there."""
    log = folder / "server.log"
    with log.open("wb") as output, running(command, cwd=folder, stdout=output, stderr=output, **options) as process:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                raise EngineError(f"the server did not start. Its log ends:\n{log.read_text()[-4000:]}")
            time.sleep(0.2)
        yield
