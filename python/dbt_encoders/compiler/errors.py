import re

_CODE = re.compile(r"\(code: (\w+)\)(.*)")


class CodedError(ValueError):
    """A message of the macros. Programs tell its problems apart by the codes in docs/errors.md."""

    @property
    def codes(self) -> set[str]:
        return {found[1] for found in _CODE.finditer(str(self))}

    def advising(self, **remedies: str) -> str:
        """The message, with the caller's remedy for each of these codes in place of the one for dbt."""
        return _CODE.sub(lambda at: f"(code: {at[1]}). {remedies[at[1]]}" if at[1] in remedies else at[0], str(self))


class SpecError(CodedError):
    """A spec or an argument is wrong. The text is the one that `dbt parse` would show."""
