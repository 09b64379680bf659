"""The models of docs/scheduled.md over a run of nights: the fit equals a full refit, or the build names the cause.

The nights share one project, in which both strategies run side by side. Each night's fixture follows the one before.
"""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import pytest
import reference
from harness import ENGINE, Run, Table, call, stalling_dbt
from harness.agreement import assert_same_rows
from harness.doc_blocks import project_files
from harness.plans import IS_QUICK

FILES = project_files("scheduled.md")
LANES = ["replacing", "microbatch"]
each_lane = pytest.mark.parametrize("lane", LANES)
QUICK_ENGINES = pytest.mark.engines("duckdb", "postgres")

# What the page's table tells each adapter's users to change.
MICROBATCH_EXTRA = {"postgres": "unique_key='period'", "spark": "partition_by='period'", "trino": "views_enabled=false"}
DELETE_INSERT = "incremental_strategy='delete+insert', unique_key='period'"
REPLACING = "incremental_strategy='insert_overwrite', partition_by='period'" if ENGINE == "spark" else DELETE_INSERT
# Trino's memory connector cannot delete.
CATALOG = {"+database": "iceberg"} if ENGINE == "trino" else {}

MEAN = {"method": "target_mean", "columns": ["city"], "smoothing": "auto"}
SPEC = {"target": "churned", "codes": "fresh", "encoders": [MEAN, {"method": "labelcount", "columns": ["city"]}]}
TYPES = {"order_day": "date", "city": "text", "churned": "double", "basket": "integer"}


def day(number):
    return date(2024, 1, number)


def orders_of(number):
    """The last city is the day's own, so a stale or missing day shows as a level too."""
    cities = ["1", "1", "1", "2", "2", None, f"{number}0"]
    return [(day(number), city, (city == "1") * 4 + number * n % 3, 1 + n) for n, city in enumerate(cities)]


def corrected(rows):
    """Another target, a level that is gone, and a late row."""
    (when, city, target, basket), *middle, _ = rows
    return [(when, city, target + 5, basket), *middle, (when, "7", 1, 1), (when, "2", 0, 1)]


def lane_files(lane, summary):
    files = {
        "summary.sql": summary,
        "summary.yml": FILES["models/order_summary.yml"].replace(
            "arguments:", f"name: {lane}_matches\n          arguments:"
        ),
        "fitted.sql": FILES["models/order_encodings.sql"],
        "mapping.sql": call("mapping", "stored", SPEC).replace("'stored'", f"ref('{lane}_fitted')"),
    }
    return {f"models/{lane}_{name}": text.replace("order_summary", f"{lane}_summary") for name, text in files.items()}


@dataclass
class Night:
    run: Run
    orders: list
    mappings: dict

    def assert_equals_refit(self, lane):
        assert self.run.statuses[f"{lane}_mapping"] == "success", self.run.error
        assert_same_rows(self.mappings[lane], reference.mapping(self.orders, SPEC), by=("encoding", "lookup_key"))

    def assert_stopped(self, lane, cause):
        assert re.search(f"dbt_encoders:.*{cause}", self.run.errors.get(f"{lane}_fitted", "")), self.run.error


class Schedule:
    def __init__(self, project):
        self.project = project
        replacing = FILES["models/order_summary.sql"]
        extra = f"{{{{ config({MICROBATCH_EXTRA[ENGINE]}) }}}}" if ENGINE in MICROBATCH_EXTRA else ""
        project.configure(models={"+materialized": "table", **CATALOG})
        project.write(
            {
                "models/orders.sql": "{{ config(materialized='ephemeral', event_time='order_day') }}"
                " select * from {{ source('data', 'raw_orders') }}",
                "macros/microbatch.sql": FILES["macros/microbatch.sql"],
                **lane_files("replacing", replacing.replace(DELETE_INSERT, REPLACING)),
                **lane_files("microbatch", FILES["models/order_summary_in_batches.sql"] + extra),
                **lane_files("careless", replacing.replace(DELETE_INSERT, "incremental_strategy='append'")),
            }
        )

    def prepare(self, rows, days, spec=SPEC, types=TYPES):
        """Loads the source, and returns the flags that make `microbatch` read the first to the last of `days`."""
        self.orders = Table(types, rows)
        self.project.load(self.orders, "raw_orders")
        self.project.configure(vars={"churn": spec})
        return ["--event-time-start", str(day(days[0])), "--event-time-end", str(day(days[-1] + 1))]

    def night(self, rows, days, *flags, command="run", lanes=LANES, **changes):
        selected = [f"{lane}_summary+" for lane in lanes]
        run = self.project.dbt(command, *self.prepare(rows, days, **changes), *flags, "-s", *selected, check=False)
        assert not run.exception, run.error
        mappings = {
            lane: self.read(f"{lane}_mapping") for lane in lanes if run.statuses[f"{lane}_mapping"] == "success"
        }
        return Night(run, self.orders.rows, mappings)

    def read(self, name):
        return self.project.sql(f"select * from {'.'.join([*CATALOG.values(), self.project.relation(name)])}").rows


@pytest.fixture(scope="module")
def schedule(module_project):
    return Schedule(module_project)


WITH_CARELESS = [*LANES, "careless"]
SKIPPING = orders_of(1) + orders_of(3)
CAUGHT_UP = orders_of(1) + orders_of(2) + corrected(orders_of(3))
REWRITTEN = corrected(orders_of(1)) + CAUGHT_UP[len(orders_of(1)) :]


@pytest.fixture(scope="module")
def first_night(schedule):
    return schedule.night(orders_of(1), [1], lanes=WITH_CARELESS)


@pytest.fixture(scope="module")
def new_day(schedule, first_night):
    return schedule.night(SKIPPING, [3], lanes=WITH_CARELESS)


@pytest.fixture(scope="module")
def same_day(schedule, new_day):
    return schedule.night(SKIPPING, [3])


@pytest.fixture(scope="module")
def caught_up(schedule, same_day):
    return schedule.night(CAUGHT_UP, [2, 3], command="build")


@pytest.mark.parametrize("lane", WITH_CARELESS)
def test_first_night(first_night, lane):
    first_night.assert_equals_refit(lane)


@each_lane
def test_new_day_after_a_skipped_one(new_day, lane):
    new_day.assert_equals_refit(lane)


def test_period_appended_again_is_never_counted_twice(new_day):
    new_day.assert_stopped("careless", "holds a key twice.*2024-01-01")


@each_lane
def test_same_day_twice(same_day, lane):
    same_day.assert_equals_refit(lane)


@each_lane
def test_skipped_day_late_rows_and_corrections_inside_the_look_back(caught_up, lane):
    caught_up.assert_equals_refit(lane)
    assert caught_up.run.statuses[f"{lane}_matches"] == "pass"


@pytest.fixture(scope="module")
def old_correction(schedule, caught_up):
    return schedule.night(REWRITTEN, [3], command="build")


@each_lane
def test_correction_beyond_the_look_back_stops_the_build(old_correction, lane):
    assert old_correction.run.statuses[f"{lane}_matches"] == "fail"
    assert old_correction.run.nodes[f"{lane}_matches"].failures == 1
    assert old_correction.run.statuses[f"{lane}_fitted"] == "skipped"


def as_numbers(rows):
    return [(when, city and int(city), *rest) for when, city, *rest in rows]


# Each night reads the newest day again, so the first day keeps its old summary.
CHANGES = {
    "encoder_added": (
        {
            "rows": REWRITTEN,
            "spec": SPEC | {"encoders": [*SPEC["encoders"], {"method": "count", "columns": ["basket"]}]},
        },
        "lacks an output.*basket_count_encoded",
    ),
    "option_changed": ({"rows": REWRITTEN, "spec": SPEC | {"weight": "basket"}}, "another signature.*weight=basket"),
    "type_changed": (
        {"rows": as_numbers(REWRITTEN), "types": TYPES | {"city": "integer"}},
        "family of type.*city.*text and number",
    ),
}
# Of these, only a type is read differently by each engine.
if not IS_QUICK:
    CHANGES = {"type_changed": CHANGES["type_changed"]}


@pytest.fixture(scope="module")
def changed(schedule, old_correction):
    return {name: schedule.night(days=[3], **change) for name, (change, _) in CHANGES.items()}


@each_lane
@pytest.mark.parametrize("change", CHANGES)
def test_change_while_old_periods_remain_stops_the_fit(changed, lane, change):
    changed[change].assert_stopped(lane, CHANGES[change][1])


def assert_last_good_fit_is_readable(schedule, lane):
    levels = [row for row in schedule.read(f"{lane}_fitted") if row["row_kind"] == "level"]
    rows = Table(TYPES, CAUGHT_UP).rows
    expected = [row["value"] for row in reference.mapping(rows, SPEC) if not row["is_unseen"]]
    assert sorted(row["value"] for row in levels) == pytest.approx(sorted(expected))


@contextmanager
def database_released(warehouse):
    """Only one process at a time may open a DuckDB file."""
    if ENGINE == "duckdb":
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager

        DuckDBConnectionManager.close_all_connections()
        warehouse.connection.close()
    try:
        yield
    finally:
        if ENGINE == "duckdb":
            warehouse.connection = warehouse.connect()


@pytest.fixture(scope="module")
def killed(schedule, changed):
    """The models that were between their delete and their commit when dbt was killed."""
    project = schedule.project
    flags = [*schedule.prepare(CAUGHT_UP, [2, 3]), "--threads", "4", "--log-level", "none", "--exclude", "careless_*"]
    # Without -P, dbt would take the modules beside that script whose names start with dbt_ for plugins.
    command = [sys.executable, "-P", stalling_dbt.__file__, "run", *flags]
    with (
        database_released(project.warehouse),
        subprocess.Popen(command, cwd=project.path, stdout=subprocess.PIPE, text=True) as process,
    ):
        deadline = threading.Timer(300, process.kill)
        deadline.start()
        try:
            return {process.stdout.readline().strip() for _ in LANES}
        finally:
            deadline.cancel()
            process.kill()


# Spark's catalog lives in the tests' own process, where no other dbt process can reach it.
@pytest.mark.engines("duckdb", "postgres", "trino")
@each_lane
def test_failed_and_killed_builds_leave_the_last_good_fit(schedule, killed, lane):
    assert f"{lane}_summary" in killed
    assert_last_good_fit_is_readable(schedule, lane)


@pytest.fixture(scope="module")
def run_again(schedule, killed):
    return schedule.night(CAUGHT_UP, [2, 3])


@pytest.mark.engines("duckdb", "postgres", "trino")
@each_lane
def test_next_run_completes_a_killed_build(run_again, lane):
    run_again.assert_equals_refit(lane)


@pytest.fixture(scope="module")
def rebuilt(schedule, run_again):
    return schedule.night(REWRITTEN, [1, 3], "--full-refresh", command="build", lanes=WITH_CARELESS)


@QUICK_ENGINES
@pytest.mark.parametrize("lane", WITH_CARELESS)
def test_full_refresh_takes_in_an_old_correction(rebuilt, lane):
    rebuilt.assert_equals_refit(lane)


# The second is past by the clock, as when a wrong date comes round while the builds are stopped.
WRONG_DAYS = {"in the future": [date(2999, 1, 1), date(2999, 6, 1)], "ahead of the other rows": [day(20)]}


@pytest.mark.parametrize(
    "wrong_days",
    [
        pytest.param(days, id=name, marks=[] if name == "in the future" else QUICK_ENGINES)
        for name, days in WRONG_DAYS.items()
    ],
)
def test_rows_dated_ahead_hide_no_real_day(project, wrong_days):
    schedule, misdated = Schedule(project), [(when, "1", 9, 1) for when in wrong_days]
    schedule.night(orders_of(1) + orders_of(2) + misdated, [1], lanes=["replacing"])
    later = orders_of(1) + corrected(orders_of(2)) + orders_of(3) + misdated
    schedule.night(later, [3], lanes=["replacing"]).assert_equals_refit("replacing")
