"""The specs, worked tables and models of the manual, run as they stand and compared with the reference."""

import datetime
import random
import re

import pytest
import reference
import yaml
from harness import ROOT, Model, Table, given, jinja, macro
from harness.agreement import assert_same_rows
from harness.doc_blocks import blocks, project_files
from manual.pages import Worked, assert_shows, cells_below, is_worked, specs_of, text_of

pytestmark = pytest.mark.duckdb_only

START = "models.md"
PAGES = [
    f"{name}.md" for name in ("choosing", "reference", "levels", "counts", "targets", "time", "derived", "scorecards")
] + ["numbers.md"]
SPEC = yaml.safe_load(blocks(START, "yaml")[1])["vars"]["churn"]
TYPES = {"order_id": "integer", "user_id": "text", "country": "text", "device": "text", "ordered_at": "date"}
TYPES |= {"amount": "double", "status": "text", "tags": "text", "title": "text", "churned": "integer"}
BY_ORDER = ("order_id",)


def orders(count, first_id=0):
    draw = random.Random(0)

    def order(id):
        day = datetime.date(2024, 1, 1) + datetime.timedelta(draw.randrange(90))
        levels = f"u{draw.randrange(30)}", draw.choice(["DE", "FR", None]), draw.choice(["ios", "web"])
        texts = [draw.choice(each) for each in (["won", "lost"], ["a|b", "b", None], ["Head Chef", "chef", "Clerk"])]
        return id, *levels, day, draw.randrange(400) / 4, *texts, draw.randrange(2)

    return Table(TYPES, map(order, range(first_id, first_id + count)))


TRAIN = orders(60)
# The training rows again and one unseen user, which is within the limits of the manual's generic tests.
TEST = Table(TYPES, [TRAIN.rows[0] | {"order_id": 100, "user_id": "new"}, *orders(60, first_id=101).rows])
# That page's opening table has no spec beside it: its text says what the columns are.
OPENING = {
    "target": "churned",
    "encoders": [
        {"method": "count", "columns": ["city"]},
        {"method": "out_of_fold", "columns": ["city"], "fold_column": "fold", "smoothing": 0},
    ],
}
SHOWN = {f"{page}-{number}": each for page in PAGES for number, each in enumerate(specs_of(page))}
SHOWN[START] = OPENING, re.search(r"(?:^\|.*\n)+", text_of(START), re.MULTILINE)[0]
WORKED = {name: Worked.read(spec, table) for name, (spec, table) in SHOWN.items() if is_worked(table)}
PAYMENTS, FRAUD = WORKED["time.md-0"].train, WORKED["time.md-0"].spec
NEW_PAYMENTS = Table(PAYMENTS.types, [row | {"paid_at": datetime.datetime(2025, 3, 2, 11)} for row in PAYMENTS.rows])
NAMED = {"ref('train')": TRAIN, "ref('payments')": PAYMENTS, "ref('new_payments')": NEW_PAYMENTS}
NAMED |= {"var('churn')": SPEC, "var('fraud')": FRAUD}
LOANS = WORKED["scorecards.md-0"]
NAMED |= {"ref('loans')": LOANS.train, "ref('new_loans')": LOANS.new, "var('scorecard')": LOANS.spec}


def model_from(page, words):
    [sql] = [block for block in blocks(page, "sql") if words in block]
    for name, value in NAMED.items():
        sql = sql.replace(name, jinja(value))
    return Model(sql)


def models_of(worked):
    training = macro("fit_transform", worked.train, worked.spec)
    fitted = macro("fit", worked.train, worked.spec)
    return [training, macro("transform", worked.new, worked.spec, fitted=fitted)] if worked.new.rows else [training]


def part_of(row):
    return reference.split([row["user_id"]], {"train": 0.8, "valid": 0.2})


def test_the_first_models_encode_training_and_test_rows_and_the_generic_tests_pass(project):
    project.configure(vars={"churn": SPEC}, models={})
    for name, table in {"train": TRAIN, "test": TEST}.items():
        project.write({f"models/{name}.sql": f"select * from {project.load(table, f'raw_{name}')}"})
    project.write(project_files(START) | project_files("judging.md"))
    run = project.dbt("build")
    assert list(run.statuses.values()).count("pass") == text_of("judging.md").count("- dbt_encoders.")
    assert_same_rows(project.read("train_features").rows, reference.fit_transform(TRAIN.rows, SPEC), BY_ORDER)
    expected = reference.transform(TEST.rows, SPEC, TRAIN.rows)
    assert_same_rows(project.read("test_features").rows, expected, BY_ORDER)


def test_the_build_that_sums_once_gives_the_same_and_stops_when_the_sums_are_stale(project):
    project.configure(vars={"churn": SPEC})
    for name, table in {"train": TRAIN, "test": TEST}.items():
        project.write({f"models/{name}.sql": f"select * from {project.load(table, f'raw_{name}')}"})
    project.write(project_files(START) | project_files("sums.md"))
    project.dbt("build")
    assert_same_rows(project.read("train_features").rows, reference.fit_transform(TRAIN.rows, SPEC), BY_ORDER)
    assert_same_rows(project.read("test_features").rows, reference.transform(TEST.rows, SPEC, TRAIN.rows), BY_ORDER)

    project.sql(f"update {project.relation('raw_train')} set churned = 1 - churned where order_id = 7")
    errors = project.dbt("run", "--exclude", "churn_sums", check=False).errors
    assert all("the sums are stale" in errors[name] for name in ("train_features", "churn_encodings"))

    project.dbt("run", "--empty")
    assert project.read("train_features").rows == project.read("churn_encodings").rows == []


@pytest.mark.parametrize("worked", WORKED.values(), ids=WORKED)
def test_a_worked_table_shows_the_reference_values(worked):
    train, new = worked.train.rows, worked.new.rows
    worked.assert_shows(reference.fit_transform(train, worked.spec) + reference.transform(new, worked.spec, train))


@pytest.mark.parametrize(("worked", "models"), [(each, models_of(each)) for each in WORKED.values()], ids=WORKED)
def test_a_worked_table_shows_what_the_macros_give(built, worked, models):
    worked.assert_shows([row for model in models for row in built[model].rows])


@pytest.mark.parametrize(
    ("spec", "model"),
    [
        pytest.param(spec, macro("fit_transform", TRAIN, spec), id=name)
        for name, (spec, _) in SHOWN.items()
        if name not in WORKED
    ],
)
def test_a_spec_without_a_table(built, spec, model):
    assert_same_rows(built[model].rows, reference.fit_transform(TRAIN.rows, spec), BY_ORDER)


@given(model=model_from("choosing.md", "split("))
def test_the_split_into_training_and_validation(built, model):
    training = [row for row in TRAIN.rows if part_of(row) == "train"]
    validation = [row for row in TRAIN.rows if part_of(row) == "valid"]
    expected = reference.fit_transform(training, SPEC) + reference.transform(validation, SPEC, training)
    assert validation
    assert_same_rows(built[model].rows, expected, BY_ORDER)


@given(model=model_from("choosing.md", "cross_validation("))
def test_the_cross_validation(built, model):
    expected = reference.cross_validation(TRAIN.rows, SPEC, group_by="user_id")
    assert_same_rows(built[model].rows, expected, ("order_id", "cv_fold"))


@given(model=model_from("choosing.md", "shuffled"))
def test_the_ordered_encoding(built, model):
    shuffled = [row | {"turn": reference.fold([row["order_id"]], 1000)} for row in TRAIN.rows]
    entry = {"method": "past_only", "delay": 0, "columns": ["user_id", "country"], "time": "turn", "smoothing": 1}
    expected = reference.fit_transform(shuffled, {"target": "churned", "encoders": [entry]})
    assert_same_rows(built[model].rows, expected, BY_ORDER)


@pytest.mark.parametrize(
    ("call", "model"), [(call, model_from("scorecards.md", call)) for call in (".mapping(", ".report(", ".drift(")]
)
def test_the_scorecard_shows_what_its_models_give(built, call, model):
    cells = cells_below("scorecards.md", call)
    names = list(cells[0])
    assert_shows(cells, sorted(built[model].rows, key=lambda row: row[names[0]] or "NULL"), names)


@given(model=model_from("splits.md", "split("))
def test_split_and_fold(built, model):
    expected = [row | {"part": part_of(row), "fold": reference.fold([row["user_id"]])} for row in TRAIN.rows]
    assert_same_rows(built[model].rows, expected, BY_ORDER)


@given(model=model_from("targets.md", "leave_one_out("))
def test_the_leave_one_out_expression(built, model):
    spec = {"target": "churned", "encoders": [{"method": "leave_one_out", "columns": ["country"], "suffix": "mean"}]}
    assert_same_rows(built[model].rows, reference.fit_transform(TRAIN.rows, spec), BY_ORDER)


def test_columns_from_the_warehouse(project):
    [sql] = [block for block in blocks("reference.md", "sql") if "get_columns_in_relation" in block]
    project.write({"models/train.sql": f"select * from {project.load(TRAIN)}", "models/counted.sql": sql})
    project.dbt("run")
    spec = {"encoders": [{"method": "count", "columns": sorted(TYPES.keys() - {"order_id", "churned"})}]}
    assert_same_rows(project.read("counted").rows, reference.fit_transform(TRAIN.rows, spec), BY_ORDER)


@given(model=model_from("judging.md", "report("))
def test_the_report(built, model):
    assert_same_rows(built[model].rows, reference.report(TRAIN.rows, SPEC), ("encoding",))


@given(model=model_from("time.md", "point_in_time("))
def test_scoring_from_the_events(built, model):
    assert_same_rows(built[model].rows, reference.point_in_time(NEW_PAYMENTS.rows, FRAUD, PAYMENTS.rows))


@given(model=model_from("time.md", "as_of="))
def test_scoring_from_a_fit(built, model):
    assert_same_rows(built[model].rows, reference.transform(NEW_PAYMENTS.rows, FRAUD, PAYMENTS.rows, "2025-03-02"))


@given(model=model_from("time.md", "is_validation"))
def test_the_backtest(built, model):
    rows = reference.fit_transform(PAYMENTS.rows, FRAUD)
    assert_same_rows(built[model].rows, [row | {"is_validation": row["paid_at"].day == 2} for row in rows])


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"
