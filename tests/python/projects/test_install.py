"""A new project installs the package with `dbt deps`, and gains macros and nothing else."""

import functools
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from harness import Project
from harness.installed import SCORED_VALUES, TRAIN, TRAINING_VALUES, git, release, three_verbs

pytestmark = pytest.mark.duckdb_only


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return release(tmp_path_factory.mktemp("repository"))


@pytest.fixture
def from_git(repository):
    return {"git": repository.as_uri(), "revision": "release"}


@pytest.fixture
def from_tarball(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    git(repository, "archive", "--prefix=dbt_encoders/", "--output", tmp_path / "package.tar.gz", "release")
    with HTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"tarball": f"http://127.0.0.1:{server.server_port}/package.tar.gz", "name": "dbt_encoders"}
        server.shutdown()


@pytest.mark.parametrize("origin", ["from_git", "from_tarball"])
def test_installs_runs_and_adds_nothing(origin, request, tmp_path, monkeypatch):
    project = Project(tmp_path / "project", install=False)
    project.write({"packages.yml": {"packages": [request.getfixturevalue(origin)]}, **three_verbs(project.load(TRAIN))})
    # `dbt deps` changes the working folder.
    monkeypatch.chdir(project.path)
    project.dbt("deps")

    assert set(project.dbt("build").statuses) == {"fitted", "trained", "scored"}
    assert project.read("trained").column("user_id_mean", order_by="id") == pytest.approx(TRAINING_VALUES)
    assert project.read("scored").column("user_id_mean") == SCORED_VALUES
    manifest = project.dbt("parse").result
    # Even a disabled model would be rendered on every parse.
    assert [
        name for name in [*manifest.nodes, *manifest.sources, *manifest.disabled] if "user_project." not in name
    ] == []
    assert any((project.path / "dbt_packages" / "dbt_encoders" / "examples").rglob("*.sql"))
