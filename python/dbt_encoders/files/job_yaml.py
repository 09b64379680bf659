"""Parse a job or a spec within limits, and keep how each value was written."""

import contextlib
import re
from collections import ChainMap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from dbt_encoders.files.errors import JobError

MAX_BYTES = 1_000_000
MAX_VALUES = 20_000
MAX_DEPTH = 20
MAX_TEXT = 2_000
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep, the limit for a job file"
TOO_LARGE = f"with its aliases written out, it passes the limit of {MAX_VALUES:,} values or {MAX_BYTES:,} characters"
NO_CHARACTER = r"[\x00\ud800-\udfff]"
TAGS = {"scalar": "str int float bool null timestamp value merge", "sequence": "seq", "mapping": "map"}


@dataclass(frozen=True)
class Scalar:
    """What YAML takes for something other than text: `NO` for false, `01000` for 512, `1.10` for 1.1."""

    text: str
    value: bool | float | None


def as_values(content: Any) -> Any:
    """Numbers, booleans and nulls as YAML reads them."""
    return _replacing(content, lambda scalar: scalar.value)


def as_texts(content: Any, nulls_too: bool = False) -> Any:
    """Numbers and booleans as they were written."""
    return _replacing(content, lambda scalar: scalar.text if nulls_too or scalar.value is not None else None)


def as_spec(content: Any, described: dict[str, Any]) -> Any:
    """An option that accepts the text takes it, so the level NO is not false and the column 2024 is not a number.
    `described` is what the macro `_description` says of any spec."""
    if isinstance(content, list):
        return [as_spec(item, described) for item in content]
    if not isinstance(content, dict):
        return as_values(content)
    options, forms, spec = described["options"], described["forms"], {}
    for key, value in content.items():
        row, text = options.get(key, {}), as_texts(value)
        objection = forms.get(row.get("form"), {}).get("allowed")
        spec[key] = text if objection and not objection(text, row) else as_spec(value, described)
    return spec


def _replacing(content: Any, pick: Any) -> Any:
    if isinstance(content, dict):
        return {key: _replacing(value, pick) for key, value in content.items()}
    if isinstance(content, list):
        return [_replacing(item, pick) for item in content]
    return pick(content) if isinstance(content, Scalar) else content


def parse(path: Path) -> Any:
    """Dicts with text keys, lists, texts and `Scalar`s."""
    if not path.is_file():
        raise JobError(f"There is no file {path.absolute()}.")
    if path.stat().st_size > MAX_BYTES:
        raise JobError(f"{path} is larger than {MAX_BYTES:,} bytes, the limit for a job file. Is it a data file?")
    try:
        loader = _Loader(path)
        return (root := loader.get_single_node()) and loader.plain(root, [])
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        cause = str(error).replace('in "<byte string>", ', "at ")
        raise JobError(f"{path} is not valid YAML: {cause}\nPut quotes around text that holds {{ [ : # % *.") from error
    except RecursionError:
        raise JobError(f"{path}: {TOO_DEEP}.") from None


class _Loader(yaml.SafeLoader):
    def __init__(self, path: Path) -> None:
        super().__init__(path.read_bytes())
        self.path, self.parsed, self.values, self.characters = path, 0, 0, 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.parsed += 1
        if self.parsed > MAX_VALUES:
            raise JobError(f"{self.path}: {TOO_LARGE}.")
        return super().compose_node(parent, index)

    def plain(self, node: Any, above: list[yaml.Node]) -> Any:
        """An alias counts as all that it stands for, so that a few of them cannot fill the memory."""
        text = node.value if isinstance(node, yaml.ScalarNode) else ""
        self.values, self.characters = self.values + 1, self.characters + len(text)
        kind = node.tag.removeprefix("tag:yaml.org,2002:")
        problems = {
            "an alias stands inside its own anchor. Write the value out": node in above,
            TOO_DEEP: len(above) >= MAX_DEPTH,
            TOO_LARGE: self.values > MAX_VALUES or self.characters > MAX_BYTES,
            f"a value is longer than {MAX_TEXT:,} characters, the limit for a job file": len(text) > MAX_TEXT,
            f"{text!a} holds an escape that is no character. Write the character": re.search(NO_CHARACTER, text),
            f"the tag {node.tag!r} has no meaning here. Remove it, or use quotes": kind not in TAGS[node.id].split(),
        }
        for problem in filter(problems.get, problems):
            raise self._error(node, problem)
        if isinstance(node, yaml.SequenceNode):
            return [self.plain(item, [*above, node]) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, [*above, node])
        if kind in ("int", "float", "bool", "null"):
            with contextlib.suppress(ValueError, LookupError, OverflowError):  # 1.2.3e4 only looks like a number
                return Scalar(text, self.yaml_constructors[node.tag](self, node))
        return text

    def _mapping(self, node: yaml.MappingNode, above: list[yaml.Node]) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(name := as_texts(self.plain(key, above), nulls_too=True), str):
                raise self._error(key, "not valid YAML, as a key is not text. Put quotes around text that holds { [")
            if name in own:
                raise self._error(key, f"the key {name!r} is given twice. Keep one")
            own[name] = self.plain(value, above)
        merged = own.pop("<<", [])
        merged = merged if isinstance(merged, list) else [merged]
        if not all(isinstance(each, dict) for each in merged):
            raise self._error(node, "not valid YAML, as << merges only mappings")
        return dict(ChainMap(own, *merged))

    def _error(self, node: yaml.Node, problem: str) -> JobError:
        return JobError(f"{self.path}, line {node.start_mark.line + 1}: {problem}.")


# YAML 1.1 reads 1e-3 as text.
_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]*\d[eE][-+]?\d+$"), "-+.0123456789")
