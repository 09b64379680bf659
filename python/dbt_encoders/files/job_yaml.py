"""Parse a job file within limits, and keep how each value was written."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from dbt_encoders.files.errors import JobError

MAX_BYTES = 1_000_000
MAX_VALUES = 20_000
MAX_DEPTH = 20
MAX_TEXT = 2_000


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


def _replacing(content: Any, pick: Any) -> Any:
    if isinstance(content, dict):
        return {key: _replacing(value, pick) for key, value in content.items()}
    if isinstance(content, list):
        return [_replacing(item, pick) for item in content]
    return pick(content) if isinstance(content, Scalar) else content


def parse(path: Path) -> Any:
    """Dicts with text keys, lists, texts and `Scalar`s."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise JobError(f"{path} is larger than {MAX_BYTES:,} bytes, the limit for a job file. Is it a data file?")
    try:
        return _Loader(content, path).get_single_data()
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        cause = str(error).replace('in "<byte string>", ', "at ")
        raise JobError(f"{path} is not valid YAML: {cause}\nPut quotes around text that holds {{ [ : # % *.") from error


class _Loader(yaml.SafeLoader):
    """Sizes are counted while parsing, with each alias as all that it stands for, so nothing is expanded first."""

    def __init__(self, content: bytes, path: Path) -> None:
        super().__init__(content)
        self.path = path
        self.depth = 0
        self.values = 0
        self.characters = 0
        self.sizes: dict[yaml.Node, tuple[int, int, int]] = {}  # of finished nodes: values, characters, height

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        line, values, characters = event.start_mark.line + 1, self.values, self.characters
        self._check_limits(line, height=0)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        assert node is not None
        if isinstance(event, yaml.AliasEvent):
            if node not in self.sizes:
                raise self._error(line, f"the alias *{event.anchor} stands inside its own anchor. Write the value out")
            self.values += self.sizes[node][0]
            self.characters += self.sizes[node][1]
        else:
            height = 1 + max((self.sizes[child][2] for child in self._checked_children(node, line)), default=0)
            self.values += 1
            self.characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
            self.sizes[node] = (self.values - values, self.characters - characters, height)
        self._check_limits(line, height=self.sizes[node][2])
        return node

    def _check_limits(self, line: int, height: int) -> None:
        if self.depth + height > MAX_DEPTH:
            raise self._error(line, f"values are nested more than {MAX_DEPTH} deep, the limit for a job file")
        if self.values > MAX_VALUES or self.characters > MAX_BYTES:
            limit = f"{MAX_VALUES:,} values or {MAX_BYTES:,} characters"
            raise self._error(line, f"with its aliases written out, the job passes the limit of {limit}")

    def _checked_children(self, node: yaml.Node, line: int) -> list[yaml.Node]:
        if not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|bool|null|timestamp|value|merge|seq|map)", node.tag):
            raise self._error(line, f"the tag {node.tag!r} has no meaning in a job. Remove it, or use quotes")
        if isinstance(node, yaml.ScalarNode):
            if len(node.value) > MAX_TEXT:
                raise self._error(line, f"a value is longer than {MAX_TEXT:,} characters, the limit for a job file")
            if re.search(r"[\x00\ud800-\udfff]", node.value):
                raise self._error(line, f"{node.value!a} holds an escape that is no character. Write the character")
            return []
        if isinstance(node, yaml.SequenceNode):
            return list(node.value)
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(line, "not valid YAML, as a key is not text. Put quotes around text that holds { [")
            if key.value in seen:
                raise self._error(key.start_mark.line + 1, f"the key {key.value!r} is given twice. Keep one")
            seen.add(key.value)
        return [child for pair in node.value for child in pair]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return {as_texts(key, nulls_too=True): value for key, value in super().construct_mapping(node, deep).items()}

    def construct_both(self, node: yaml.ScalarNode) -> Scalar | str:
        text = self.construct_text(node)
        try:
            return Scalar(text, yaml.SafeLoader.yaml_constructors[node.tag](self, node))
        except (ValueError, LookupError, OverflowError):  # such as 1.2.3e4, which only looks like a number
            return text

    def construct_text(self, node: yaml.ScalarNode) -> str:
        return str(self.construct_scalar(node))

    def _error(self, line: int, problem: str) -> JobError:
        return JobError(f"{self.path}, line {line}: {problem}.")


# YAML 1.1 reads 1e-3 as text.
_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]*\d[eE][-+]?\d+$"), "-+.0123456789")
for _tag in ("int", "float", "bool", "null"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_both)
for _tag in ("timestamp", "value", "merge"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _Loader.construct_text)
