"""Lint the SQL that the macros really emit: compile the examples and their data tests, and run sqlfluff on that.

sqlfluff's own dbt templater would skip the macros, and quietly skip any file that does not compile.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from tools import PACKAGE
from tools.dbt_runner import DbtError, run_dbt
from tools.examples import PROJECT

OUTPUT = PACKAGE / "build" / "lint"
PROFILES = {"dbt_encoders": {"target": "lint", "outputs": {"lint": {"type": "duckdb", "path": ":memory:"}}}}


def compile_examples(folder: Path) -> list[Path]:
    """Write the compiled SQL of each model and data test into `folder`, but for dbt's own generic tests."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "profiles.yml").write_text(yaml.safe_dump(PROFILES))
        options = ["--target-path", scratch, "--log-path", scratch]
        run_dbt(PACKAGE / PROJECT, "deps", "--log-path", scratch, profiles=scratch)
        compiled = run_dbt(PACKAGE / PROJECT, "compile", *options, profiles=scratch)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for node in (result.node for result in compiled.results):
        is_builtin_test = hasattr(node, "test_metadata") and node.test_metadata.namespace != "dbt_encoders"
        if node.resource_type in ("model", "test") and not is_builtin_test:
            (folder / f"{node.alias}.sql").write_text(node.compiled_code.strip() + "\n", encoding="utf-8")
    return sorted(folder.iterdir())


def lint(files: list[Path]) -> list[str]:
    """Every violation, and every file that sqlfluff passed over."""
    options = ["--config", str(PACKAGE / ".sqlfluff"), "--format", "json", "--processes", "0", "--nofail"]
    command = [sys.executable, "-m", "sqlfluff", "lint", *options, *map(str, files)]
    reports = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    parsed = {Path(report["filepath"]).resolve() for report in reports if report["statistics"]["segments"]}
    return [f"{file}: was not linted" for file in files if file.resolve() not in parsed] + [
        f"{report['filepath']}:{violation['start_line_no']}: {violation['code']} {violation['description']}"
        for report in reports
        for violation in report["violations"]
    ]


def main() -> int | str:
    try:
        files = compile_examples(OUTPUT)
    except DbtError as error:
        return f"The examples do not compile: {error}"
    if not files:
        return "dbt compiled no example, so nothing was linted."
    if problems := lint(files):
        return "\n".join(problems)
    print(f"sqlfluff passed {len(files)} compiled files in {OUTPUT}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
