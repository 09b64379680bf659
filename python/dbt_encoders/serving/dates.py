"""How text spells a date. `reading` finds a column's way with these patterns, and a fit keeps its name."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from dbt_encoders.serving.columns import holds
from dbt_encoders.serving.errors import RowError
from dbt_encoders.serving.scalars import read_moment

# What R, pandas, databases, spreadsheets and people write for a missing value.
MISSING = (
    r"(?i)n[./]?a\.?|nan|nat|null|\(null\)|none|nil|<na>|\\n|#[a-z/0]+[!?]?|missing|unknown|[-.?\s"
    "\u2013\u2014]+"
)
NO_DATE = MISSING + r"|0+[-/.]0+[-/.]0+([ T][0:.]+)?"

MONTHS = "january february march april may june july august september october november december"
MONTH = "(?P<month>" + "|".join(f"{name}|{name[:3]}" for name in MONTHS.split()) + r"|sept)\.?"
WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
DAY, YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>[1-9]\d\d\d)"
CLOCK = r"(?:(?:,? +|T)(?P<hour>\d\d?)(?P<minutes>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[ap]m)?"
ZONE = r" ?(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?)?"
# Ways to write a date, by the format that states each. The year has four digits, or it could be the day.
LAYOUTS = {
    **{f"%d{mark}%m{mark}%Y": rf"{DAY}[{mark}] ?(?P<month>\d\d?)[{mark}] ?{YEAR}" for mark in "/.-"},
    **{f"%m{mark}%d{mark}%Y": rf"(?P<month>\d\d?)[{mark}] ?{DAY}[{mark}] ?{YEAR}" for mark in "/.-"},
    "%Y-%m-%d": rf"{YEAR}[-/.](?P<month>\d\d?)[-/.]{DAY}",
    "%d %b %Y": rf"{WEEKDAY}{DAY}\.?[-/ ]?{MONTH},?[-/ ]?{YEAR}",
    "%b %d, %Y": rf"{WEEKDAY}{MONTH}[-/ ]{DAY},?[-/ ]{YEAR}",
    "%Y-%b-%d": rf"{YEAR}[-/ ]{MONTH}[-/ ]{DAY}",
}
TIME_OF_DAY = "%H:%M"


def with_dates(row: Mapping[str, Any], styles: Mapping[str, list[str]]) -> dict[str, Any]:
    """`styles` has the layouts of each column of dates, by its name in lower case. ISO text is always taken."""
    values = {name: row[name] for name in row.keys()}  # noqa: SIM118 (a Series)
    for name, value in values.items():
        if isinstance(value, str) and (layouts := styles.get(str(name).lower())) is not None:
            values[name] = _read(name, value.strip(), layouts)
    return values


def _read(name: str, text: str, layouts: list[str]) -> datetime | str | None:
    if not text or re.fullmatch(NO_DATE, text):
        return None
    if layouts == [TIME_OF_DAY]:
        return "0" + text if text[1:2] == ":" else text
    readings = {_in_layout(text, layout) for layout in ["%Y-%m-%d", *layouts]} - {None}
    if len(readings) > 1:
        raise RowError(f"{holds(name, text)}, which may have the day or the month first. Pass ISO text.")
    if not readings and not read_moment(text):
        raise RowError(f"{holds(name, text)}, which is no date in the form of {' or '.join([*layouts, 'ISO'])}.")
    return text if read_moment(text) else readings.pop()


def _in_layout(text: str, layout: str) -> datetime | None:
    if not (match := re.fullmatch(f"(?ai){LAYOUTS[layout]}{CLOCK}{ZONE}", text)):
        return None
    part = {name: value.lower() for name, value in match.groupdict("").items()}
    names = [name[:3] for name in MONTHS.split()]
    month = int(part["month"]) if part["month"].isdigit() else names.index(part["month"][:3]) + 1
    hour = int(part["hour"] or 0)
    if part["half"] and not 1 <= hour <= 12:
        return None
    hour = hour % 12 + 12 * (part["half"] == "pm") if part["half"] else hour
    zone = re.sub("z|utc|gmt", "+00", part["zone"])
    moment = read_moment(f"{part['year']}-{month:02}-{part['day']:0>2}T{hour:02}{part['minutes']}{zone}")
    return moment.time if moment else None
