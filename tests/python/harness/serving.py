"""A fit, and the two ways to score rows with it."""

from dataclasses import dataclass

from dbt_encoders import Encoder
from harness.agreement import assert_same_rows
from harness.claims import as_sql
from harness.nodes import Model, macro


@dataclass
class Served:
    spec: dict
    fitted: Model

    @classmethod
    def of(cls, train, spec, as_of=None, **arguments):
        return cls(spec, macro("fit", train, spec, as_of=as_sql(as_of), **arguments))

    def transform(self, rows, **arguments):
        return macro("transform", rows, self.spec, self.fitted, **arguments)

    def encoder(self, built):
        return Encoder.from_rows(built[macro("export", self.fitted, self.spec)].rows)

    def exact_scores(self, built, table):
        """Each row's outputs from `transform`, which must be `Encoder`'s to the last bit."""
        encoder, scored = self.encoder(built), built[self.transform(table)].sorted("id")
        outputs = [{name: row[name] for name in encoder.outputs} for row in scored]
        assert encoder.transform_many(table.rows) == outputs
        return [tuple(row.values()) for row in outputs]

    def scores(self, built, table):
        """{output: its values in the order of `id`}, which `transform` and `Encoder` must both give."""
        encoder, scored = self.encoder(built), built[self.transform(table)]
        assert_same_rows(scored.rows, [encoder.transform(row) | {"id": row["id"]} for row in table.rows])
        return {name: scored.column(name, "id") for name in encoder.outputs}
