"""What the package adds to `dbt parse` of a project with no cache."""

import json
import resource
import subprocess
import sys
from statistics import median

from benchmarks.speed.section import Section
from benchmarks.speed.versus_peers import OUT_OF_FOLD
from tools.dbt_runner import write_project

PLAIN = {"train": "select 1 as one", "test": "select 1 as one"}
SPEC = json.dumps(OUT_OF_FOLD)
MODELS = {
    "fitted": f"{{{{ dbt_encoders.fit(ref('train'), {SPEC}) }}}}",
    "train_features": f"{{{{ dbt_encoders.fit_transform(ref('train'), {SPEC}) }}}}",
    "test_features": f"{{{{ dbt_encoders.transform(ref('test'), {SPEC}, ref('fitted')) }}}}",
}


def parse(section: Section) -> None:
    seconds = []
    for models in (MODELS, {}):
        folder = section.empty_folder("project")
        write_project(folder, PLAIN | models, {"type": "duckdb"})
        if not models:
            (folder / "dbt_packages").rename(folder / "unused")
            (folder / "packages.yml").unlink()
        command = [sys.executable, "-m", "dbt.cli.main", "parse", "--no-partial-parse", "--profiles-dir", ".", "-q"]
        runs = []
        for _ in range(section.repeats):
            before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            runs.append(resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before)
        seconds.append(median(runs))
    section.figure("`dbt parse` without the package, CPU seconds", seconds[1])
    section.figure("CPU seconds that the package adds to it", seconds[0] - seconds[1], 5.6, 2)
