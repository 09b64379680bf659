"""Read a column as dates, timestamps or plain numbers."""

import re
from collections import Counter

from dbt_encoders.files.errors import JobError
from dbt_encoders.files.numbers import number_forms, take_number
from dbt_encoders.files.source import yaml_text
from dbt_encoders.files.sql import literal
from dbt_encoders.files.text_column import Form, TextColumn

ISO_DAY = r"\d{4}[-/]\d\d?[-/]\d\d?"
ISO_CLOCK = r"[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?"
ISO_ZONE = r" ?(Z|UTC|[-+]\d\d(:?\d\d)?)"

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

_D, _M, _Y = r"(0[1-9]|[12]\d|3[01])", "(0[1-9]|1[0-2])", r"(19|20)\d\d"
# Dates that also read as numbers, and would then be in the wrong order. As a number, a date may lose its first zero.
_DAY_FIRST, _MONTH_FIRST = rf"(0?[1-9]|[12]\d|3[01]){_M}", f"(0?[1-9]|1[0-2]){_D}"
NUMBER_LIKE = {
    "%d%m%Y": _DAY_FIRST + _Y,
    "%m%d%Y": _MONTH_FIRST + _Y,
    "%d%m%Y%H%M": rf"{_DAY_FIRST}{_Y}[0-2]\d[0-5]\d",
    "%m%d%Y%H%M": rf"{_MONTH_FIRST}{_Y}[0-2]\d[0-5]\d",
    "%d%m%Y%H%M%S": rf"{_DAY_FIRST}{_Y}[0-2]\d[0-5]\d[0-5]\d",
    "%m%d%Y%H%M%S": rf"{_MONTH_FIRST}{_Y}[0-2]\d[0-5]\d[0-5]\d",
    "%m.%Y": rf"(0?[1-9]|1[0-2])\.{_Y}",
    "%m,%Y": f"(0?[1-9]|1[0-2]),{_Y}",
    "%V.%G": rf"(0?[1-9]|[1-4]\d|5[0-3])\.{_Y}",
    "%m%Y": f"(0?[1-9]|1[0-2]){_Y}",
}
# Shorter ones, which plain numbers often resemble: what every value must match, and what some value must match.
SHORT_NUMBER_LIKE = {
    "%Y.%m": (rf"{_Y}\.([1-9]|1[0-2])", rf"{_Y}\.1[0-2]"),
    "%m.%y": (rf"{_M}\.\d\d", "0.*"),
    "%d.%m.%Y": (rf"{_D}\.{_M}", "0.*"),
    "%d%m%y": (rf"{_DAY_FIRST}\d\d", r"\d{6}"),
    "%m%d%y": (rf"{_MONTH_FIRST}\d\d", r"\d{6}"),
}
DOUBT = "may have the day or the month first"
WIDTHS = {"%Y": 4, "%y": 2, "%m": 2, "%d": 2, "%H": 2, "%M": 2, "%S": 2}


def check_format(option: str, form: str) -> None:
    """DuckDB fills what a format lacks from 1900-01-01, so such a format gives wrong times and no error."""
    codes = Counter(re.findall("%-?(.)", form.replace("%%", "")))

    def has(letters: str) -> bool:
        return any(letter in codes for letter in letters)

    problems = {
        "has no year": not has("YyGcx") and (has("mbBhdjV") or not has("HIXT")),
        "has a day and no month. The month is %m": has("d") and not has("mbBh"),
        "has a code twice. The month is %m, and minutes are %M": any(count > 1 for count in codes.values()),
        "has minutes and no hour. The month is %m": has("M") and not has("HI"),
        "has the 12-hour %I without %p for AM or PM. The 24-hour code is %H": has("I") and not has("p"),
    }
    for problem in filter(problems.get, problems):
        raise JobError(f"csv: `{option}` is {form!r}, which {problem}. A full format is '%d/%m/%Y %H:%M'.")


def to_time(column: TextColumn, delim: str) -> None:
    stated, iso = _stated_forms(column), _iso_forms(column)
    if _take_stated(column, stated) or column.take_first(iso):
        return
    # A stated format is never overruled. It may be meant for another column, if no value of this one has it.
    if any(column.first(f"({form.sql}) is not null") for form in stated):
        raise _no_time(column, stated)
    _refuse_number_like_dates(column)
    written = [] if stated else _written_forms(column)
    if take_number(column, delim) or column.take_only(written, DOUBT):
        return
    raise _no_time(column, stated + iso + written + number_forms(column))


def take_date(column: TextColumn) -> bool:
    """Converts a column of unknown use, if it plainly holds dates or timestamps."""
    stated = _stated_forms(column)
    return column.take_first(stated + _iso_forms(column)) or (
        not stated and column.take_only(_written_forms(column), DOUBT)
    )


def _iso_forms(column: TextColumn) -> list[Form]:
    return [
        column.form("date", ISO_DAY),
        column.form("timestamp", f"{ISO_DAY}({ISO_CLOCK})?"),
        Form("timestamp", column.form("timestamptz", ISO_DAY + ISO_CLOCK + ISO_ZONE).sql),
    ]


def check_numeric_time(column: TextColumn) -> None:
    """A column that its file stores as numbers may hold dates too."""
    if not _take_stated(column, _stated_forms(column)):
        _refuse_number_like_dates(column)


def _no_time(column: TextColumn, forms: list[Form]) -> JobError:
    found, csv = column.first_misfit(forms), column.source.csv
    if stated := " or ".join(repr(form) for form in (csv.dateformat, csv.timestampformat) if form):
        problem = (
            f"does not fit {stated}. In a `dateformat` or `timestampformat`, %Y is a year of four digits, %y of two."
        )
    else:
        example = column.source.setting("dateformat: '%d/%m/%y'")
        problem = (
            "is not a time in the form of the column's other values, or needs its form stated. "
            f"Write 2024-01-31 or 2024-01-31 18:00, or state the form, as in {example}."
        )
    return column.error(found, f"{problem} {column.if_missing(found[1])}")


def _stated_forms(column: TextColumn) -> list[Form]:
    csv, forms = column.source.csv, []
    if csv.dateformat:
        has_clock = re.search("%-?[HIMSXTczZ]", csv.dateformat)
        forms.append(Form("timestamp" if has_clock else "date", _parsed(column, csv.dateformat), csv.dateformat))
    if csv.timestampformat:
        forms.append(Form("timestamp", _parsed(column, csv.timestampformat), csv.timestampformat))
    if len(forms) == 2:  # spreadsheets leave out a clock time of midnight
        forms.append(
            Form("timestamp", f"coalesce({forms[1].sql}, {forms[0].sql})", csv.dateformat + csv.timestampformat)
        )
    return forms


def _parsed(column: TextColumn, form: str) -> str:
    text, fits = column.text, column.matches(r".*\d.*")  # DuckDB takes the words epoch and infinity in any format
    if re.fullmatch(f"({'|'.join(WIDTHS)})+", form):
        width = sum(WIDTHS[code] for code in re.findall("%.", form))
        shortest = width if form.startswith("%Y") else width - 1
        text, fits = f"lpad({text}, {width}, '0')", column.matches(rf"\d{{{shortest},{width}}}")
    time = f"cast(try_strptime({text}, {literal(form)}) as timestamp)"
    return f"case when {fits} and year({time}) >= 1000 then {time} end"  # it reads 24 under %Y as the year 24


def _take_stated(column: TextColumn, forms: list[Form]) -> bool:
    form = next(filter(column.fits, forms), None)
    # %y reads 68 as 2068 and 69 as 1969.
    if form and "%y" in form.options and column.aggregate(f"max(year({form.sql})) - min(year({form.sql}))") > 68:
        found = column.first(f"year({form.sql}) >= 2038") or column.first("true")
        assert found
        raise column.error(found, "has a year of two digits, and the column spans too many to tell its century.")
    if form:
        column.convert(form)
    return form is not None


def _written_forms(column: TextColumn) -> list[Form]:
    """Each layout that the first value has: as a date, as a timestamp, and as one with a zone."""
    forms, first = [], (column.first("true") or (0, ""))[1]
    for layout, day in LAYOUTS.items():
        pattern = re.compile(f"(?i)^{day}{CLOCK}{ZONE}$")
        if not pattern.match(first):
            continue
        months = [name[:3] for name in MONTHS.split()]
        month = f"list_position({months}, left(part.month, 3))" if "%b" in layout else "part.month"
        date = f"part.year || '-' || {month} || '-' || part.day"
        given = "try_cast(part.hour as integer)"
        hour = f"""case when part.half = '' then {given}
            when {given} between 1 and 12 then {given} % 12 + if(part.half = 'pm', 12, 0) end"""
        time = f"{date} || if(part.hour = '', '', ' ' || {hour} || part.minutes)"
        zone = "regexp_replace(nullif(part.zone, ''), 'z|utc|gmt', '+00')"
        values = [
            ("date", f"if(part.hour = '', try_cast({date} as date), null)"),
            ("timestamp", f"if(part.zone = '', try_cast({time} as timestamp), null)"),
            ("timestamp", f"try_cast({time} || {zone} as timestamptz)"),
        ]
        options = f"dateformat: '{layout}'"
        if example := column.first(f"contains({column.text}, ':')"):
            options += f", timestampformat: '{layout} {_clock_format(example[1].lower())}'"
        # The lambda names the match, so that the pattern runs once for a value.
        parts = f"regexp_extract(lower({column.text}), {literal(pattern.pattern)}, {list(pattern.groupindex)})"
        forms += [Form(kind, f"list_transform([{parts}], lambda part: {sql})[1]", options) for kind, sql in values]
    return forms


def _clock_format(example: str) -> str:
    rest = (
        ":%M" + (":%S" if re.search(r":\d\d:\d\d", example) else "") + (".%f" if re.search(r":\d\d\.", example) else "")
    )
    return f"%I{rest} %p" if re.search("[ap]m", example) else f"%H{rest}"


def _refuse_number_like_dates(column: TextColumn) -> None:
    if column.name.lower() in map(str.lower, column.source.csv.numbers):
        return
    patterns = [*NUMBER_LIKE.values(), *(every for every, _ in SHORT_NUMBER_LIKE.values())]
    if not column.first(column.matches("|".join(patterns))):
        return
    # Most, not all: a slip or a placeholder such as 0 must not turn the dates into numbers.
    shares = {form: column.aggregate(f"avg({column.matches(like)}::integer)") for form, like in NUMBER_LIKE.items()}
    form = max(shares, key=lambda each: shares[each])
    suspects = [(form, NUMBER_LIKE[form])] if shares[form] >= 0.5 else []
    for form, (every, some) in SHORT_NUMBER_LIKE.items():
        if not column.first(f"not {column.matches(every)}") and column.first(column.matches(some)):
            is_counter = column.aggregate(f"count(distinct right({column.text}, 2))") > 40  # too many to be years
            is_year_first = not column.first(f"not {column.matches(_Y + _M)}")
            if not is_counter and not is_year_first:
                suspects.append((form, every))
    for form, like in suspects:
        found, setting = column.first(column.matches(like)), column.source.setting
        assert found
        as_dates, as_numbers = setting(f"dateformat: {form!r}"), setting(f"numbers: [{yaml_text(column.name)}]")
        raise column.error(
            found,
            f"looks like a date, and as numbers such dates are out of order. State their form, as in {as_dates}. "
            f"If they are numbers, set {as_numbers}.",
        )
