"""Where the columns that a spec reads stand in a file's header."""

import re
import unicodedata
from collections import Counter

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import Source
from dbt_encoders.runner.roles import Roles
from dbt_encoders.runner.sql import HELPERS


def needed_in(source: Source, roles: Roles) -> list[str]:
    return (roles.where(scored=True) if source.key == "test" else roles).named()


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
    required = needed_in(source, roles) + (source.csv.numbers if source.key == "train" else [])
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
