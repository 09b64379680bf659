"""One input of a job: where it is, and how its text is to be read."""

import gzip
import shutil
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from dbt_encoders.files.errors import JobError
from dbt_encoders.reading.column import Origin, TextOptions, yaml_text

COMPRESSED = (".gz", ".gzip", ".snappy", ".zst", ".zstd", ".lz4", ".br", ".brotli", ".bz2", ".xz")
GZIPPED = (".gz", ".gzip")
GZIP_ERRORS = (EOFError, gzip.BadGzipFile, zlib.error)


@dataclass
class CsvOptions(TextOptions):
    """A `csv` key. Names are those of DuckDB's `read_csv`, where it has the option."""

    delim: str = ""
    quote: str = '"'
    escape: str = ""
    skip: int = 0
    names: list[str] = field(default_factory=list)
    totals: bool | None = None
    encoding: str = "utf-8-sig"


@dataclass(kw_only=True)
class Source(Origin):
    key: str  # its relation: train, test, events1, ...
    written: str  # the path as the job gives it
    path: Path
    csv: CsvOptions
    events: str | None = None  # its name among the spec's `events`
    states_nulls: bool = False  # the job gives `nullstr`, if only an empty list
    readings: dict[str, str] = field(default_factory=dict)  # SQL for columns that only the macros get typed
    starts_unnamed: bool = False  # its first column has values and no name, and is called column0

    @property
    def suffix(self) -> str:
        """The end of the name that tells the format: .parquet in a.parquet.gzip."""
        path = self.path
        return Path(path.stem if path.suffix.lower() in COMPRESSED else path).suffix.lower()

    def setting(self, options: str) -> str:
        """The line of a job that sets `options` for this file alone, since they may be wrong for the other."""
        place = f"{{path: {yaml_text(self.written)}, csv: {{{options}}}}}"
        return f"`events: {{{yaml_text(self.events)}: {place}}}`" if self.events else f"`{self.key}: {place}`"

    def error(self, problem: str, remedy: str) -> JobError:
        return JobError(f"{problem} {remedy}")

    def copy_as_utf8(self, copy: Path) -> None:
        """DuckDB reads few encodings, and only one kind of line end in a file."""
        opener = gzip.open if self.path.suffix.lower() in GZIPPED else open
        encoding = "utf-8-sig" if self.csv.encoding.lower() in ("utf-8", "utf8") else self.csv.encoding
        try:
            with opener(self.path, "rt", encoding=encoding) as text, copy.open("w", encoding="utf-8", newline="") as to:
                shutil.copyfileobj(text, to)
        except UnicodeError as error:
            other = "cp1252" if encoding == "utf-8-sig" else "utf-8"
            raise JobError(
                f"{self.path} is not {encoding.removesuffix('-sig')} text. Name its encoding (such as utf-8, cp1252 or "
                f"utf-16) for this file alone, as in {self.setting(f'encoding: {other}')}."
            ) from error
        except (LookupError, *GZIP_ERRORS) as error:
            raise JobError(f"{self.path} cannot be read: {error}.") from error
