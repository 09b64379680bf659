"""ZetaSQL, Google's analyzer and reference executor for BigQuery's SQL. It runs inside each client, as WebAssembly."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

ENGINES = Path(__file__).resolve().parents[2] / ".engines"


def compile_to(file: Path) -> None:
    """Turning the WebAssembly into machine code takes a minute, and loading the result a moment."""
    import wasmtime
    from zetasql.wasi import get_wasm_path

    # As zetasql's client sets it: machine code loads only under the settings that made it.
    config = wasmtime.Config()
    config.shared_memory = True
    module = wasmtime.Module.from_file(wasmtime.Engine(config), get_wasm_path())
    file.parent.mkdir(exist_ok=True)
    partial = file.with_suffix(".partial")
    partial.write_bytes(module.serialize())
    partial.replace(file)


@contextmanager
def bigquery(folder: Path) -> Iterator[dict[str, str]]:
    compiled = ENGINES / f"zetasql-{version('zetasql')}-wasmtime-{version('wasmtime')}.cwasm"
    if not compiled.exists():
        compile_to(compiled)
    # dbt wants a project for each adapter's macros. The tests' adapter has none.
    (folder / "dbt_project.yml").write_text("name: dbt_bigquery\n")
    yield {"DBT_ENCODERS_ZETASQL": str(compiled), "DBT_ENCODERS_ADAPTER_PROJECT": str(folder)}
