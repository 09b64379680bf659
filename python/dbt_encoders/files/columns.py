"""Which columns a spec reads, and where they stand in a file's header."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import Source
from dbt_encoders.files.sql import HELPERS

# The roles by how their values are read.
LEVELS = ("level", "partition")
NUMBERS = ("target", "weight", "number")


@dataclass
class Roles:
    """What the macros say that a spec reads: each `name`, `role` and `table` of events, and whether `transform` needs
    it (`scored`)."""

    columns: list[dict[str, Any]]

    def within(self, source: Source) -> "Roles":
        return Roles([each for each in self.columns if each.get("table") == source.events])

    def named(self, *roles: str) -> list[str]:
        """The columns that have one of `roles`, or any role."""
        return list(dict.fromkeys(each["name"] for each in self.columns if not roles or each["role"] in roles))

    def of(self, name: str) -> set[str]:
        return {each["role"] for each in self.columns if each["name"].lower() == name.lower()}

    def needed_in(self, source: Source) -> list[str]:
        return list(dict.fromkeys(each["name"] for each in self.columns if each["scored"] or source.key != "test"))


def loosely(name: str) -> str:
    """`Order ID` and `order_id` are the same name to a person."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", name).strip().casefold())


def match_header(source: Source, header: list[str], roles: Roles, if_missing: str = "") -> list[str]:
    """The header without surrounding spaces, and with the columns read spelled as the job spells them."""
    path, wanted = source.path, [*roles.named(), *source.csv.numbers]
    header = [name.strip() for name in header]
    lowered = [name.lower() for name in header]
    names = header.copy()
    for name in wanted:
        exact = [position for position, cell in enumerate(lowered) if cell == name.lower()]
        found = exact or [position for position, cell in enumerate(header) if loosely(cell) == loosely(name)]
        if len(found) > 1 and not exact:
            raise JobError(f"{path}: {name!r} could be any of {[header[at] for at in found]}. Use its exact name.")
        if found and (exact or names[found[0]] not in wanted):
            names[found[0]] = name
    required = roles.needed_in(source) + (source.csv.numbers if source.key == "train" else [])
    # Before the other checks: a row of data that was taken for the header may well hold a value twice.
    if missing := [name for name in dict.fromkeys(required) if name.lower() not in map(str.lower, names)]:
        listed, shown = " or ".join(map(repr, missing)), repr(header)[1:-1][:1000]
        raise JobError(f"{path} has no column {listed}. Its header reads: {shown}.{if_missing}")
    counts = Counter(lowered)
    for name in header:
        if name and counts[name.lower()] > 1:
            raise JobError(f"{path} has the column {name!r} twice (letter case aside). Rename one.")
        if name.lower().startswith(HELPERS):
            raise JobError(f"{path}: the column name {name!r} is needed for a helper column. Rename it.")
    return names
