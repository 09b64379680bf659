"""Find the form of a text column. Every value must fit one form, and no other form may read the column otherwise."""

import json
import re
from dataclasses import dataclass, field, replace

from duckdb import DuckDBPyConnection

from dbt_encoders.runner.sql import ROW, first_row, identifier, literal


@dataclass
class TextOptions:
    """What a user has stated of the text."""

    nullstr: list[str] = field(default_factory=list)
    decimal_separator: str = ""
    thousands: str = ""
    dateformat: str = ""
    timestampformat: str = ""
    numbers: list[str] = field(default_factory=list)


@dataclass
class Origin:
    """Where text stands, and how messages speak of it. A file has options to offer, and a frame has none."""

    title: str
    table: str = "texts"
    csv: TextOptions = field(default_factory=TextOptions)
    has_semicolons: bool = False

    def at(self, row: int, column: str, value: str) -> str:
        """The start of a message about one value."""
        return f"{self.title}, data row {row}: {value[:200]!r} in the column {column!r}"

    def setting(self, options: str) -> str:
        return options

    def error(self, problem: str, remedy: str) -> Exception:
        return ValueError(f"{problem} Give the column its type, as `to_datetime` and `to_numeric` do in pandas.")


@dataclass(frozen=True)
class Form:
    """One way to read a column."""

    kind: str
    sql: str  # the typed value, NULL where the text is not in this form
    options: str = ""  # the `csv` options that choose it
    styles: tuple[str, ...] = ()  # what a fit keeps, so that later text is read alike. Pickles hold these names


@dataclass
class TextColumn:
    db: DuckDBPyConnection
    source: Origin
    name: str
    skips_words: bool = False  # such as ? or TBD. They are NULL for the macros, and stay in the output
    styles: list[str] | None = None  # the only ones allowed, once a fit has settled them

    @property
    def text(self) -> str:
        value = f"cast({identifier(self.name)} as varchar)"
        # The readers leave `nullstr` to this place where a file has NULLs of its own.
        nulls = ", ".join(map(literal, ["", *self.source.csv.nullstr]))
        unless_word = f" and regexp_matches({value}, '(?i)[0-9]|true|false')" * self.skips_words
        return f"(case when trim({value}) not in ({nulls}){unless_word} then trim({value}) end)"

    def matches(self, pattern: str) -> str:
        return f"regexp_full_match({self.text}, {literal(pattern)})"

    def cast(self, kind: str, pattern: str, text: str = "") -> str:
        """DuckDB's cast alone would take 01-02-24 and 0x10."""
        return f"case when {self.matches(pattern)} then try_cast({text or self.text} as {kind}) end"

    def allows(self, style: str) -> bool:
        return self.styles is None or style in self.styles

    def first(self, condition: str) -> tuple[int, str] | None:
        """The position and text of the first value that meets `condition`."""
        where = f"{self.text} is not null and ({condition})"
        found = first_row(self.db, f"select {ROW}, {self.text} from {self.source.table} where {where} limit 1")
        return (found[0], found[1]) if found else None

    def values_like(self, pattern: str) -> list[str]:
        found = self.db.execute(f"select distinct {self.text} from {self.source.table} where {self.matches(pattern)}")
        return sorted(text for (text,) in found.fetchall())

    def aggregate(self, sql: str) -> float:
        found = first_row(self.db, f"select {sql} from {self.source.table} where {self.text} is not null")
        return float(found[0] or 0)

    def fits(self, form: Form) -> bool:
        return not self.first(f"({form.sql}) is null")

    def first_fit(self, forms: list[Form]) -> Form | None:
        return next(filter(self.fits, forms), None)

    def only_fit(self, forms: list[Form], doubt: str) -> Form | None:
        """The same, where the forms that fit must agree on every value. Each of their styles stays possible."""
        fitting = list(filter(self.fits, forms))
        for other in fitting[1:]:
            if found := self.first(f"({fitting[0].sql}) <> ({other.sql})"):
                choices = " or ".join(self.source.setting(form.options) for form in (fitting[0], other))
                raise self.error(found, f"{doubt}, and no other value settles it.", f"Set {choices}.")
        styles = dict.fromkeys(style for form in fitting for style in form.styles)
        return replace(fitting[0], styles=tuple(styles)) if fitting else None

    def first_misfit(self, forms: list[Form]) -> tuple[int, str]:
        """The first value outside the form that most values have."""
        best = max(forms, key=lambda form: self.aggregate(f"count({form.sql})"))
        found = self.first(f"({best.sql}) is null")
        assert found, "a form fits"
        return found

    def if_missing(self, value: str) -> str:
        return f"If it marks a missing value, set {self.source.setting(f'nullstr: [{yaml_text(value[:200])}]')}."

    def error(self, found: tuple[int, str], problem: str, remedy: str) -> Exception:
        return self.source.error(f"{self.source.at(found[0], self.name, found[1])} {problem}", remedy)


def yaml_text(text: str) -> str:
    return text if re.fullmatch(r"(?!(?i:null)$)[\w./][\w./-]*", text) else json.dumps(text, ensure_ascii=False)
