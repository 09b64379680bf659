"""10M training rows on a local Spark, beside the same number with one level holding half of them."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

from benchmarks.compiler import compiled, spec_of, three_verbs
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import compare
from benchmarks.speed.data import generate, skewed_columns, uniform
from benchmarks.speed.peers import by_hand
from benchmarks.speed.section import Section
from tools.engines.processes import HOST, EngineError

ROWS = 10_000_000
PLAIN = skewed_columns(product=100_000, category=1_000)
SKEWED = PLAIN | {"product": f"if({uniform(2)} < 0.5, 'big', {PLAIN['product']})"}
SPEC = spec_of({"method": "out_of_fold", "columns": list(PLAIN)})


def skewed_rows(section: Section) -> None:
    if not find_spec("pyspark"):
        raise EngineError("The spark section needs Java and `.venv/bin/pip install -r requirements/spark.txt`.")
    models = compiled(three_verbs(SPEC, "ours"), "spark")
    seconds = []
    for title, columns in (("plain", PLAIN), ("one level with half the rows", SKEWED)):
        data = generate("spark", section.rows(ROWS), columns)
        expected = section.empty_folder("expected")
        on_duckdb.build(by_hand.out_of_fold(list(columns)), data, expected)
        out = section.empty_folder("out")
        name = f"out-of-fold on Spark with its start-up, {section.rows(ROWS):,} rows, {title}"
        job, check = partial(_build, models, data, out), partial(compare, SPEC, data, expected, out)
        seconds.append(section.time(name, job, check, memory=False).seconds)
    section.figure("Spark, one level with half the rows: time over the plain case", seconds[1] / seconds[0])


def _build(models: dict[str, str], data: Path, out: Path) -> None:
    from pyspark.sql import SparkSession  # installed only for this section

    session = (
        SparkSession.Builder()
        .config("spark.driver.memory", "4g")
        .config("spark.driver.host", HOST)
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.warehouse.dir", str(out / "warehouse"))
        .getOrCreate()
    )
    for part in on_duckdb.PARTS:
        session.read.parquet(str(data / f"{part}.parquet")).createTempView(part)
    for name, sql in models.items():
        file = str(on_duckdb.features_file(name, out) or out / name)
        session.sql(sql).write.parquet(file, mode="overwrite")
        session.read.parquet(file).createTempView(name)
    session.stop()
