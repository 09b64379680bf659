"""What the macros say of the columns that a spec names."""

from typing import Any

# The roles by how their values are read.
LEVELS = ("level", "partition")
NUMBERS = ("target", "weight", "number")
TARGETS = ("target", "class")


class Roles(list[dict[str, Any]]):
    """The `columns` of the macro `_description`."""

    def where(self, **fields: Any) -> "Roles":
        return Roles(use for use in self if all(use.get(field) == value for field, value in fields.items()))

    def named(self, *roles: str) -> list[str]:
        """The columns that have one of `roles`, or any role."""
        return list(dict.fromkeys(use["name"] for use in self if not roles or use["role"] in roles))

    def of(self, name: str) -> set[str]:
        return {use["role"] for use in self if use["name"].lower() == name.lower()}
