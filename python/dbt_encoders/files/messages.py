"""Reword the macros' messages for a job: no talk of models, and the row and option where there is one."""

import contextlib
import re

import duckdb

from dbt_encoders.files.columns import Roles
from dbt_encoders.files.job import Job
from dbt_encoders.files.sql import ROW, first_row, identifier

NUMBER_ROWS = "`number_rows: true` in the job uses each row's position as its id"


def spec_problem(message: str) -> str:
    problems = re.search(r"dbt_encoders(?: in `\w+`)?:((\n +- .*)+)", message)
    if not problems:
        return message
    remedy = f"\nWith no id column, {NUMBER_ROWS}." if re.search("needs? `row_id`", message) else ""
    return "The job is not valid:" + _as_of_in_a_job(problems[1]) + remedy


def data_problem(db: duckdb.DuckDBPyConnection, job: Job, roles: Roles, message: str) -> str:
    if clash := re.search(r'Ambiguous reference to column name "(.*?)"', message):
        return f"An input file already has the column {clash[1]!r}. Rename it, or give the encoder another `suffix`."
    if not (found := re.search(r"dbt_encoders: (.*)", message)):
        return message
    problem, train = _as_of_in_a_job(found[1]), job.inputs["train"]
    for name in roles.all:
        if re.search(rf"^the \w+ {re.escape(name)} is (\w+, )?NULL", problem) and (row := _first_null(db, name)):
            is_id = name in roles.named("row_id")
            remedy = f". Or leave `row_id` out: {NUMBER_ROWS}." if is_id else "."
            return f"{train.path}, data row {row} has no value in the column {name!r}: {problem}{remedy}"
    if re.search("^the time .* is a number", problem):
        problem += ". If it holds dates, state their form, as in " + train.setting("dateformat: '%Y%m%d'")
    return problem


def _as_of_in_a_job(message: str) -> str:
    advice = r"(\. Allowed: SQL such as as_of=|\. as_of is SQL).*"
    return re.sub(advice, ". In a job, write `as_of: 2024-01-31`", message)


def _first_null(db: duckdb.DuckDBPyConnection, name: str) -> int | None:
    with contextlib.suppress(duckdb.Error):
        return int(first_row(db, f"select min({ROW}) from train where {identifier(name)} is null")[0] or 0)
    return None
