"""One Trino node with the default limit of 150 stages."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.engines.processes import HOST, INSTALLED, JAVA_TUNING, conda_install, free_port, serving

PREFIX = INSTALLED / "trino"
HOME = PREFIX / "opt" / "trino-server"
JAVA_OPTIONS = ["-Xmx6g", *JAVA_TUNING]
SETTINGS = {
    "node.environment": "tests",
    "node.bind-ip": HOST,
    "node.internal-address": HOST,
    "plugin.dir": "plugin",
    "web-ui.enabled": "false",
    "task.concurrency": "1",
    "query.max-history": "10",
    "query.min-expire-age": "30s",
}


def catalogs(folder: Path) -> dict[str, dict[str, str]]:
    """`memory` is the quick one. It cannot delete rows, so incremental models need `iceberg`."""
    return {
        "memory": {"memory.max-data-per-node": "1GB"},
        "iceberg": {
            "iceberg.catalog.type": "TESTING_FILE_METASTORE",
            "iceberg.extended-statistics.enabled": "false",
            "hive.metastore.catalog.dir": (folder / "iceberg").as_uri(),
        },
    }


def write_properties(file: Path, settings: dict[str, str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))


@contextmanager
def trino(folder: Path) -> Iterator[dict[str, str]]:
    java = PREFIX / "bin" / "java"
    if not (HOME.exists() and java.exists()):
        conda_install(PREFIX, "trino-server=434", "openjdk=17")
    port = str(free_port())
    settings = SETTINGS | {"http-server.http.port": port, "discovery.uri": f"http://{HOST}:{port}"}
    write_properties(folder / "config.properties", settings)
    (folder / "plugin").mkdir()
    for name, options in catalogs(folder).items():
        write_properties(folder / "etc" / "catalog" / f"{name}.properties", {"connector.name": name, **options})
        # Loading the other plugins would be most of the start-up.
        (folder / "plugin" / name).symlink_to(HOME / "plugin" / name)

    def is_ready() -> bool:
        return "SERVER STARTED" in (folder / "server.log").read_text()

    server = ["-cp", f"{HOME}/lib/*", "-Dconfig=config.properties", "io.trino.server.TrinoServer"]
    # It holds nothing worth a slow, orderly shutdown.
    with serving([java, *JAVA_OPTIONS, *server], folder, is_ready, stop=signal.SIGKILL):
        yield {"DBT_ENCODERS_PORT": port}
