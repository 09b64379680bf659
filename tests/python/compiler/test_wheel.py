"""The wheel holds the macros, and says what it is."""

import subprocess
import sys
import zipfile
from email import message_from_bytes

import pytest
import yaml
from harness import ROOT
from harness.installed import SPEC
from hatchling.builders.wheel import WheelBuilder

import dbt_encoders

pytestmark = pytest.mark.duckdb_only


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def test_it_compiles_from_its_own_macros_and_imports_no_dbt(installed):
    code = f"""
import sys
from dbt_encoders import Compiler
from dbt_encoders.compiler.files import MACROS
print(Compiler().fit_transform("train", {SPEC!r}), MACROS, "dbt" in sys.modules, sep="\\n", end="")
"""
    printed = subprocess.run([sys.executable, "-Ec", code], cwd=installed, stdout=subprocess.PIPE, text=True).stdout
    sql = dbt_encoders.Compiler().fit_transform("train", SPEC)
    assert printed == f"{sql}\n{installed / 'dbt_encoders' / 'macros'}\nFalse"


def test_one_version_serves_both_packages_and_opens_the_changelog(installed):
    [file] = installed.glob("*.dist-info/METADATA")
    metadata = message_from_bytes(file.read_bytes())
    of_dbt = yaml.safe_load((ROOT / "dbt_project.yml").read_text("utf-8"))["version"]
    newest = (ROOT / "CHANGELOG.md").read_text("utf-8").split("\n## ")[1].split()[0]
    assert metadata["Version"] == dbt_encoders.__version__ == of_dbt == newest
    assert metadata.get_payload().startswith("# dbt_encoders")
