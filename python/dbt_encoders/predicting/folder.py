"""Puts files into a dbt project, and keeps every file that is someone's own work."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

STAMP = "Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: "
COMMENTS = {".sql": "{{# {} #}}\n", ".yml": "# {}\n"}


def folders_of(project: str | os.PathLike[str]) -> tuple[Path, Path]:
    """Where the project keeps its macros, and its models."""
    root = Path(project).expanduser()
    if not (root / "dbt_project.yml").is_file():
        raise ValueError(f"{root} has no dbt_project.yml. Pass the folder of a dbt project.")
    settings = yaml.safe_load((root / "dbt_project.yml").read_text("utf-8")) or {}
    macros, models = (root / (settings.get(f"{kind}-paths") or [f"{kind}s"])[0] for kind in ("macro", "model"))
    return macros, models


def stamped(path: Path, text: str) -> str:
    return COMMENTS[path.suffix].format(STAMP + hashlib.sha256(text.encode()).hexdigest()[:16]) + text


def is_unedited(path: Path) -> bool:
    """Git may have changed its line endings."""
    text = path.read_text("utf-8", "replace")
    return text == stamped(path, text.partition("\n")[2])


def write(files: Mapping[Path, str], earlier: Iterable[Path]) -> None:
    """Writes all or nothing. Of the `earlier` files, which another call may have written, it removes the rest."""
    left_over = [path for path in earlier if path not in files and STAMP in path.read_text("utf-8", "replace")]
    if edited := [str(path) for path in [*files, *left_over] if path.exists() and not is_unedited(path)]:
        raise FileExistsError(
            f"write_dbt wrote nothing, since it would lose what someone wrote or edited in {', '.join(edited)}. "
            "Move or delete those files, or pass another name."
        )
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(stamped(path, text), "utf-8", newline="\n")
    for path in left_over:
        path.unlink()
