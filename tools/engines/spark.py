"""Spark in local mode. It has no server: each client starts its own session, which ends with the client."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.engines.processes import HOST, JAVA_TUNING, apt_install

# The tests' tables are tiny, so planning and compiling are all of the cost. Nothing here changes a result.
SETTINGS = {
    "spark.master": "local[2]",
    "spark.driver.host": HOST,
    "spark.driver.memory": "4g",
    "spark.driver.extraJavaOptions": " ".join(JAVA_TUNING),
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.ui.explainMode": "simple",
}


@contextmanager
def spark(folder: Path) -> Iterator[dict[str, str]]:
    if not shutil.which("java"):
        apt_install("default-jre-headless")
    (folder / "spark-defaults.conf").write_text("".join(f"{name} {value}\n" for name, value in SETTINGS.items()))
    yield {"SPARK_CONF_DIR": str(folder), "SPARK_LOCAL_DIRS": str(folder), "SPARK_LOCAL_IP": HOST}
