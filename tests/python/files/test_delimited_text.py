"""Delimited files as people save them: encodings, headers, totals and quotes."""

import functools
import gzip

import pyarrow as pa
import pytest
from harness import jobs
from harness.jobs import CLEAN, ROWS, advice_in

from dbt_encoders.files.errors import JobError

pytestmark = pytest.mark.duckdb_only


@pytest.fixture
def read(tmp_path):
    return functools.partial(jobs.read, tmp_path)


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": ("train.TSV", CLEAN.replace(",", "\t")),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 1),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": 'Export of "May, 5\ny,,\n\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header in words": CLEAN.replace("zip_code,note,y", "Zip Code ,note,Y"),
    "space after separators": CLEAN.replace(",", ", "),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "gzip": ("train.csv.gz", gzip.compress(CLEAN.encode())),
    "odd path": ("y=7/it's {a,b} [1]*.csv", CLEAN),
    "odd parquet path": (
        "y=7/it's {a,b} [1]*.parquet",
        pa.table(list(zip(*ROWS, strict=True)), ["ZIP_CODE", "n", "y"]),
    ),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(read, content):
    assert read(content) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding(read, encoding):
    assert read(CLEAN.encode(encoding), csv={"encoding": encoding}) == ROWS


def test_an_empty_line_in_a_single_column_is_null(read):
    assert read("zip_code\na\n\nb\n\n", roles={"zip_code": "level"}) == [("a",), (None,), ("b",)]


def test_an_unnamed_column_with_values_is_kept(read):
    assert read(",zip_code,y\n0,a,1\n", "column0 from train") == [("0",)]


REFUSED = {
    "short row": (CLEAN + "7,1\n8,a,1\n", "line 5 has fewer fields than the header's 3.*'7,1'"),
    "long first row": ("Title\nzip_code,y\n7,a,1\n8,1\n9,0\n", "line 3 has more fields"),
    "open quote": ('zip_code,y\n"7,1\n8,1\n', "line 2 has a quote"),
    "header twice": (CLEAN + CLEAN, "line 5 repeats its header"),
    "header twice, quoted": (
        "Title\n" + CLEAN + '\n7,"a\nb",1\n\ufeffzip_code,"note",y\n',
        "line 9 repeats its header",
    ),
    "totals": (CLEAN + "Total,,2\n", "row of totals"),
    "column twice": ("zip_code,y,Y\n7,1,0\n", "column 'y' twice"),
    "parquet column twice": (pa.table([["7"], [1], [0]], ["zip_code", "y", "y"]), "column 'y' twice"),
    "two near names": ("Zip Code,zip-code,y\n7,8,0\n", "could be any of"),
    "helper's name": ("zip_code,y,_job_row\n7,1,0\n", "'_job_row'"),
    "missing column": ("zip,y\n7,1\n", "no column 'zip_code'. Its header reads: 'zip', 'y'"),
    "not utf-8": (CLEAN.encode("cp1252"), "encoding: cp1252"),
    "empty": ("", "is empty"),
    "no rows": ("zip_code,y\n", "no rows"),
    "spreadsheet": (("train.xlsx", b"PK"), "Save it as CSV"),
    "broken parquet": (("train.parquet", CLEAN), "train.parquet cannot be read"),
    "NA": ("zip_code,y\n7,1.5\n8,NA\n", "data row 2: 'NA' in the column 'y' is not a number"),
    "hexadecimal": ("zip_code,y\n7,0x10\n", "'0x10'"),
    "other compression": (("train.csv.zst", b"x"), "compress it with gzip"),
    "doubtful point": ("zip_code;y\n7;12\n8;1.234\n", "'1.234'.*thousands point"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_a_bad_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(JobError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("train", "test", "shared"),
    [("utf-8", "cp1252", {}), ("cp1252", "utf-8", {}), ("utf-16", "utf-8", {"encoding": "utf-16"})],
)
def test_the_advice_on_an_encoding_is_for_that_file_alone(read, train, test, shared):
    files = {"train": "zip_code,y\nMalmö,1\n".encode(train), "test": ("my test.csv", "zip_code\nMalmö\n".encode(test))}
    with pytest.raises(JobError) as refusal:
        read(**files, csv=shared)
    [advice] = advice_in(refusal.value)
    both = "train.zip_code, (select zip_code from test) from train"
    assert read(**files, select=both, csv=shared, advice=advice) == [("Malmö", "Malmö")]


def test_a_files_own_options_add_to_the_shared_ones(read):
    own = "train: {path: train.csv, csv: {delim: ':'}}"
    assert read("zip_code:y\na,b:NA\n", csv={"nullstr": "NA", "delim": ","}, advice=own) == [("a,b", None)]


NAMES = {"names": ["zip_code", "note", "y"]}
HEADERLESS = CLEAN.partition("\n")[2]


@pytest.mark.parametrize("text", ["4,4,1\n5,6,0\n", HEADERLESS])
def test_a_file_without_a_header_is_pointed_to_names(read, text):
    with pytest.raises(JobError, match=r"no column 'zip_code'.*no header.*names: \["):
        read(text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (HEADERLESS, {}),
        ("\ufeff" + HEADERLESS.replace(",", ";"), {}),
        ("\n" + HEADERLESS.replace(",", ", "), {}),
        (CLEAN, {"skip": 1}),
    ],
)
def test_names_name_the_columns(read, text, options):
    assert read(text, csv=NAMES | options) == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,1\n", "lists 3 columns, and the first row has 2"),
        ("a,b,c,1\n", "lists 3 columns, and the first row has 4"),
        ("a;1,5;1,5\n", "may be separated by ',' or by ';'"),
    ],
)
def test_names_must_fit_the_rows(read, text, message):
    with pytest.raises(JobError, match=message):
        read(text, csv=NAMES)


def test_one_name_takes_no_row_of_several_fields(read):
    one = {"csv": {"names": ["zip_code"]}, "roles": {"zip_code": "level"}}
    assert read("a\nb\n", **one) == [("a",), ("b",)]
    with pytest.raises(JobError, match="lists 1 column"):
        read("a,1\nb,0\n", **one)


def test_names_never_make_a_header_data(read):
    with pytest.raises(JobError, match="has a header") as refusal:
        read(CLEAN, csv=NAMES)
    assert [read(CLEAN, csv=NAMES, advice=advice) for advice in advice_in(refusal.value)] == [ROWS, ROWS]


TOTALS = {
    "no label": CLEAN + ",,2\n",
    "any word": CLEAN + "Summe,,2\n",
    "a label and a note": CLEAN + "合計,x,2\n",
    "before empty rows": CLEAN + "Total,,2\n,,\n\n",
    "in a column of ids": "id,zip_code,y\n1,a,1\n2,b,0\n3,c,1\nSum,,2\n",
    "decimal commas": "zip_code;y\na;1.000,5\nb;2,25\nc;3\nGesamt;1.005,75\n",
    "rounded": "zip_code,y\na,33.33\nb,33.33\nc,33.33\nAll,100.00\n",
    "of both signs": "zip_code,y\na,7\nb,-3\nc,1\nAll,5\n",
    "beside a mean": "zip_code,age,y\n" + "a,20,1\nb,31,0\n" * 10 + "All,25.5,10\n",
    "of two values": "zip_code,y\na,1.5\nb,2.5\n,4\n",
}


@pytest.mark.parametrize("text", TOTALS.values(), ids=TOTALS)
def test_a_row_of_totals_stops_the_job_until_an_option_settles_it(read, text):
    with pytest.raises(JobError, match="row of totals") as refusal:
        read(text)
    without, with_it = (read(text, advice=advice) for advice in advice_in(refusal.value))
    assert without == with_it[:-1]
    assert len(with_it) == len(text.strip(",\n").splitlines()) - 1


@pytest.mark.parametrize(
    "text",
    [
        "zip_code,y\nShell,1\nEsso,0\nTotal,1\n",
        "zip_code,y\nShell,1\nEsso,1\nTotal,1\n",
        "zip_code,y\na,1\nb,-1\nc,1\nd,1\ne,-1\nf,1\n",
        "id,zip_code,y\n1,a,1\n2,b,0\n3,,1\n",
    ],
)
def test_a_last_row_that_is_data(read, caplog, text):
    assert len(read(text)) == text.count("\n") - 1
    assert not caplog.text


def test_a_sum_that_may_be_chance_is_data_with_a_note(read, caplog):
    assert read("zip_code,y\na,10\nb,20\nc,30\n")[-1] == ("c", 30)
    assert "totals: true" in caplog.text


def test_rows_joined_by_stray_quotes_get_a_note(read, caplog):
    text = 'zip_code,y\na,1\n"b,0\nc,1\nd",0\ne,1\n'
    assert len(read(text)) == 3
    assert "data row 2" in caplog.text
    assert "3 rows joined" in caplog.text
    [advice] = advice_in(caplog.text)
    assert read(text, advice=advice) == [("a", 1), ('"b', 0), ("c", 1), ('d"', 0), ("e", 1)]


def test_a_value_of_several_lines_gets_none(read, caplog):
    assert read('zip_code,note,y\na,"Dear Ann,\nthanks",1\n') == [("a", "Dear Ann,\nthanks", 1)]
    assert not caplog.text
