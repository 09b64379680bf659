"""Give a text column a type. Every value must fit one form, and no other form may read the column otherwise."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.source import Source, yaml_text
from dbt_encoders.files.sql import ROW, first_row, identifier, literal

# What R, pandas, databases, spreadsheets and people write for a missing value.
MISSING = (
    r"(?i)n[./]?a\.?|nan|nat|null|\(null\)|none|nil|<na>|\\n|#[a-z/0]+[!?]?|missing|unknown|[-.?\x{2013}\x{2014}\s]+"
)


@dataclass(frozen=True)
class Form:
    """One way to read a column."""

    kind: str
    sql: str  # the typed value, NULL where the text is not in this form
    options: str = ""  # the `csv` options that choose it


@dataclass
class TextColumn:
    db: DuckDBPyConnection
    source: Source
    name: str
    skips_words: bool = False  # such as ? or TBD. They are NULL for the macros, and stay in the output

    @property
    def text(self) -> str:
        value = f"cast({identifier(self.name)} as varchar)"
        # The readers leave `nullstr` to this place where a file has NULLs of its own.
        nulls = ", ".join(map(literal, ["", *self.source.csv.nullstr]))
        unless_word = f" and regexp_matches({value}, '(?i)[0-9]|true|false')" * self.skips_words
        return f"(case when trim({value}) not in ({nulls}){unless_word} then trim({value}) end)"

    def matches(self, pattern: str) -> str:
        return f"regexp_full_match({self.text}, {literal(pattern)})"

    def form(self, kind: str, pattern: str, text: str = "", options: str = "") -> Form:
        """DuckDB's cast alone would take 01-02-24 and 0x10."""
        return Form(
            kind, f"case when {self.matches(pattern)} then try_cast({text or self.text} as {kind}) end", options
        )

    def first(self, condition: str) -> tuple[int, str] | None:
        """The position and text of the first value that meets `condition`."""
        where = f"{self.text} is not null and ({condition})"
        found = first_row(self.db, f"select {ROW}, {self.text} from {self.source.table} where {where} limit 1")
        return (found[0], found[1]) if found else None

    def aggregate(self, sql: str) -> float:
        found = first_row(self.db, f"select {sql} from {self.source.table} where {self.text} is not null")
        return float(found[0] or 0)

    def fits(self, form: Form) -> bool:
        return not self.first(f"({form.sql}) is null")

    def convert(self, form: Form) -> None:
        if self.skips_words:
            self.source.readings[self.name] = f"cast({form.sql} as {form.kind})"
        else:
            self.db.execute(
                f"alter table {self.source.table} alter {identifier(self.name)} type {form.kind} using {form.sql}"
            )

    def take_first(self, forms: list[Form]) -> bool:
        """Converts the column by the first form that fits, if there is one."""
        form = next(filter(self.fits, forms), None)
        if form:
            self.convert(form)
        return form is not None

    def take_only(self, forms: list[Form], doubt: str) -> bool:
        """The same, where the forms that fit must agree on every value."""
        fitting = list(filter(self.fits, forms))
        for other in fitting[1:]:
            if found := self.first(f"({fitting[0].sql}) <> ({other.sql})"):
                choices = " or ".join(self.source.setting(form.options) for form in (fitting[0], other))
                raise self.error(found, f"{doubt}, and no other value settles it. Set {choices}.")
        if fitting:
            self.convert(fitting[0])
        return bool(fitting)

    def first_misfit(self, forms: list[Form]) -> tuple[int, str]:
        """The first value outside the form that most values have."""
        best = max(forms, key=lambda form: self.aggregate(f"count({form.sql})"))
        found = self.first(f"({best.sql}) is null")
        assert found, "a form fits"
        return found

    def if_missing(self, value: str) -> str:
        return f"If it marks a missing value, set {self.source.setting(f'nullstr: [{yaml_text(value[:200])}]')}."

    def error(self, found: tuple[int, str], problem: str) -> JobError:
        return JobError(f"{self.source.at(found[0], self.name, found[1])} {problem}")
