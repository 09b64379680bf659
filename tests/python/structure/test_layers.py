"""Each folder of macros is a layer, and uses only itself and the layers after it."""

import re

from harness import ROOT

LAYERS = [
    *["api", "self_check", "propose", "compose", "verbs", "apply", "stored", "values", "seen", "cells", "rows"],
    *["derived", "plan", "spec", "tables", "keys", "sql", "dialect", "base"],
]
# The self-check tries the public macros, as a user would.
ALLOWED_UPWARDS = {("self_check", "api")}
FOLDER = ROOT / "macros"
SOURCES = {
    file.relative_to(FOLDER): re.sub(r"(?s){#.*?#}", "", file.read_text("utf-8")) for file in FOLDER.rglob("*.sql")
}
DEFINITION = r"{%-?\s*macro\s+(\w+)"
LAYER_OF = {name: file.parts[0] for file, text in SOURCES.items() for name in re.findall(DEFINITION, text)}


def macros_used(text):
    """Those called or handed on through the package's name, and private ones called without it."""
    text = re.sub(DEFINITION, "", text)
    named = re.findall(r"""\bdbt_encoders(?:\.|\[['"])(\w+)""", text)
    return {*named, *(name for name in re.findall(r"(?<![\w.])(_\w+)\(", text) if name in LAYER_OF)}


def upward_uses(layer, text):
    above = [each for each in LAYERS[: LAYERS.index(layer)] if (layer, each) not in ALLOWED_UPWARDS]
    return sorted(name for name in macros_used(text) if LAYER_OF[name] in above)


def test_every_file_is_in_a_layer():
    assert {file.parts[0] for file in SOURCES} == set(LAYERS)


def test_no_two_macros_share_a_name():
    names = [name for text in SOURCES.values() for name in re.findall(DEFINITION, text)]
    assert [name for name in LAYER_OF if names.count(name) > 1] == []


def test_no_macro_uses_one_of_a_layer_above():
    found = {str(file): upward_uses(file.parts[0], text) for file, text in SOURCES.items()}
    assert {file: names for file, names in found.items() if names} == {}


def test_a_call_or_a_reference_upwards_is_noticed():
    text = "{{ dbt_encoders.fit(dbt_encoders._options, _read_spec(a), dbt_encoders._refuse(a)) }}"
    assert upward_uses("sql", text) == ["_options", "_read_spec", "fit"]


def test_only_the_dialect_dispatches_or_spells_characters():
    for mark in ("adapter.dispatch", "chr("):
        assert {file.parts[0] for file, text in SOURCES.items() if mark in text} == {"dialect"}


def test_no_line_is_over_120_columns():
    lines = [(file.name, line) for file in FOLDER.rglob("*.sql") for line in file.read_text("utf-8").split("\n")]
    assert [(name, line) for name, line in lines if len(line) > 120] == []
