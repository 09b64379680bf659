"""The public macros as methods."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from dbt_encoders.extras import require

Spec = Mapping[str, Any]
Columns = str | Sequence[str]
AsOf = str | float | None
Events = Mapping[str, str] | None
# A fitted table's name, or False where there is none yet.
Previous = str | Literal[False] | None


class Compiler:
    """Gives the SQL that dbt compiles for a public macro, without dbt and without a connection.

    >>> sql = Compiler("postgres").fit_transform("analytics.train", spec)

    `dialect` is the name of a supported adapter, and `vars` are dbt's vars. Each method takes the arguments of the
    macro of its name, which docs/reference.md describes. A relation is SQL text, such as a table's or a CTE's name, and
    so is `as_of`. A wrong spec raises `SpecError`. Threads may share one compiler.
    """

    def __init__(self, dialect: str = "duckdb", *, vars: Mapping[str, Any] | None = None) -> None:
        require("sql", "Compiler", "jinja2")
        from dbt_encoders.compiler.host import Host

        self.dialect = dialect
        self._macros = Host(dialect, vars).macros

    def __repr__(self) -> str:
        return f"Compiler({self.dialect!r})"

    def _sql(self, macro: str, *arguments: object) -> str:
        return str(getattr(self._macros, macro)(*arguments))

    def fit_transform(
        self, relation: str, spec: Spec, events: Events = None, previous: Previous = None, sums: str | None = None
    ) -> str:
        """A select of every training row once, with encodings that never saw its own target."""
        return self._sql("fit_transform", relation, spec, events, previous, sums)

    def fit(
        self,
        relation: str,
        spec: Spec,
        as_of: AsOf = None,
        events: Events = None,
        previous: Previous = None,
        sums: str | None = None,
    ) -> str:
        """A select of what was learned, to store as a table."""
        return self._sql("fit", relation, spec, as_of, events, previous, sums)

    def sums(self, relation: str, spec: Spec) -> str:
        """A select of the sums that `fit` and `fit_transform` both start from, to store as a table."""
        return self._sql("sums", relation, spec)

    def transform(self, relation: str, spec: Spec, fitted: str, events: Events = None, allow_leak: bool = False) -> str:
        """A select of every new row once, with the values from the table `fitted`."""
        return self._sql("transform", relation, spec, fitted, events, allow_leak)

    def point_in_time(self, relation: str, spec: Spec, events: str | Mapping[str, str]) -> str:
        """A select of every row once, with what was known in `events` at the row's own time."""
        return self._sql("point_in_time", relation, spec, events)

    def labels(self, events: str, question: Mapping[str, Any]) -> str:
        """A select of each entity at each cut-off of `question`, with `known_at` and the targets."""
        return self._sql("labels", events, question)

    def cross_validation(
        self, relation: str, spec: Spec, folds: int = 5, group_by: Columns | None = None, fold_column: str | None = None
    ) -> str:
        """A select of every row once for each fold, with encodings learned inside that fold."""
        return self._sql("cross_validation", relation, spec, folds, group_by, fold_column)

    def report(self, relation: str, spec: Spec, events: Events = None) -> str:
        """A select of one row for each output, to judge it by."""
        return self._sql("report", relation, spec, events)

    def drift(self, relation: str, spec: Spec, fitted: str, events: Events = None) -> str:
        """A select of one row for each output, with how far the rows have moved from training."""
        return self._sql("drift", relation, spec, fitted, events)

    def compare(self, relation: str, spec: Spec, reference: str) -> str:
        """A select of one row for each output, with how far its values have moved from those in `reference`."""
        return self._sql("compare", relation, spec, reference)

    def mapping(self, fitted: str, spec: Spec) -> str:
        """A select of the look-up that `transform` applies."""
        return self._sql("mapping", fitted, spec)

    def fit_info(self, fitted: str) -> str:
        """A select of one row, with the fit's `as_of`, `train_rows` and `fit_id`."""
        return self._sql("fit_info", fitted)

    def export(self, fitted: str, spec: Spec) -> str:
        """A select of all that `Encoder` needs."""
        return self._sql("export", fitted, spec)

    def summarize(self, relation: str, spec: Spec, period: str) -> str:
        """A select of the counts and sums for each value of the column `period`."""
        return self._sql("summarize", relation, spec, period)

    def fit_from_summary(self, summary: str, spec: Spec, as_of: AsOf = None, previous: Previous = None) -> str:
        """A select of what `fit` gives on the summarised rows."""
        return self._sql("fit_from_summary", summary, spec, as_of, previous)

    def split(self, by: Columns, fractions: Mapping[str, float], seed: int = 0, quote: bool = False) -> str:
        """An expression for the name of the row's part, such as `train` or `valid`."""
        return self._sql("split", by, fractions, seed, quote)

    def fold(self, by: Columns, folds: int = 5, seed: int = 0, quote: bool = False) -> str:
        """An expression for the row's fold, from 0."""
        return self._sql("fold", by, folds, seed, quote)

    def leave_one_out(self, column: Columns, target: str, quote: bool = False) -> str:
        """An expression for the mean target of the level's other rows."""
        return self._sql("leave_one_out", column, target, quote)

    def outputs(self, spec: Spec) -> list[dict[str, str]]:
        """Each output's `name`, `data_type` and `description`, in order."""
        return list(self._macros.outputs(spec))

    def features(self, spec: Spec) -> list[str]:
        """The names that the model reads, in order: the spec's `keep`, and then the outputs."""
        return list(self._macros.features(spec))
