"""The files that a job writes. One more is a row of this table."""

from dataclasses import dataclass

from dbt_encoders.files.sql import ROW

FORMATS = ("parquet", "csv")


@dataclass(frozen=True)
class Output:
    call: str  # the macro that makes it, over the relations train, test and fitted
    order: str
    rows_of: str | None = None  # the input whose rows it holds
    for_people: tuple[str, ...] = ()  # columns that no program looks up, so a CSV file always escapes their formulas
    format: str | None = None  # where it is not the job's


OUTPUTS = {
    "train_features": Output("fit_transform('train', spec)", ROW, rows_of="train"),
    "test_features": Output("transform('test', spec, fitted='fitted')", ROW, rows_of="test"),
    "mapping": Output("mapping('fitted', spec)", "encoding, is_unseen, lookup_key", for_people=("level",)),
    "export": Output("export('fitted', spec)", "row_kind, name, partition_key, level_key", format="jsonl"),
}
