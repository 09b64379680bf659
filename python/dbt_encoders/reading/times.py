"""Read a column as dates, timestamps or plain numbers."""

import re

from dbt_encoders.reading.column import Form, TextColumn, yaml_text
from dbt_encoders.reading.numbers import number_forms, plain_number
from dbt_encoders.runner.sql import literal
from dbt_encoders.serving.dates import CLOCK, LAYOUTS, MONTHS, TIME_OF_DAY, ZONE

ISO_DAY = r"\d{4}[-/]\d\d?[-/]\d\d?"
ISO_CLOCK = r"[ T]\d\d?:\d\d(:\d\d(\.\d+)?)?"
ISO_ZONE = r" ?(Z|UTC|[-+]\d\d(:?\d\d)?)"
ISO_PACKED = r"\d{8}T\d{6}(\.\d+)?"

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


def as_time(column: TextColumn) -> Form:
    stated, iso = _stated_forms(column), _iso_forms(column)
    if form := _stated_fit(column, stated) or column.first_fit(iso):
        return form
    # A stated format is never overruled. It may be meant for another column, if no value of this one has it.
    if any(column.first(f"({form.sql}) is not null") for form in stated):
        raise _no_time(column, stated)
    _refuse_number_like_dates(column)
    written = [] if stated else _written_forms(column)
    if form := plain_number(column) or column.only_fit(written, DOUBT):
        return form
    raise _no_time(column, stated + iso + written + number_forms(column))


def plain_date(column: TextColumn) -> Form | None:
    """For a column of unknown use, if it plainly holds dates or timestamps."""
    stated = _stated_forms(column)
    return column.first_fit(stated + _iso_forms(column)) or column.only_fit(
        [] if stated else _written_forms(column), DOUBT
    )


def plain_time(column: TextColumn) -> Form | None:
    """The same, or times of day."""
    return (plain_date(column) or column.first_fit([clock_form(column)])) if column.first("true") else None


def clock_form(column: TextColumn) -> Form:
    return Form("time", column.cast("time", ISO_CLOCK.removeprefix("[ T]")), styles=(TIME_OF_DAY,))


def stray_among_dates(column: TextColumn) -> tuple[int, str] | None:
    """Where nine values in ten are dates of one form, the first that is not."""
    forms = _iso_forms(column) + _written_forms(column)
    share = max(column.aggregate(f"count({form.sql}) / count(*)") for form in forms)
    return column.first_misfit(forms) if 0.9 <= share < 1 else None


def date_in_numbers(column: TextColumn) -> Form | None:
    """A column that its file stores as numbers may hold dates too."""
    if not (form := _stated_fit(column, _stated_forms(column))):
        _refuse_number_like_dates(column)
    return form


def _iso_forms(column: TextColumn) -> list[Form]:
    """They have no style, since they are always taken."""
    packed = r"^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)"
    spread = rf"regexp_replace({column.text}, {literal(packed)}, '\1-\2-\3 \4:\5:\6')"
    return [
        Form("date", column.cast("date", ISO_DAY)),
        Form("timestamp", column.cast("timestamp", f"{ISO_DAY}({ISO_CLOCK})?")),
        Form("timestamp", column.cast("timestamptz", ISO_DAY + ISO_CLOCK + ISO_ZONE, _with_seconds(column.text))),
        Form("timestamp", column.cast("timestamp", ISO_PACKED, spread)),
        Form("timestamp", column.cast("timestamptz", ISO_PACKED + ISO_ZONE, spread)),
    ]


def _with_seconds(text: str) -> str:
    """DuckDB 1 reads a zone only after them."""
    return rf"regexp_replace({text}, '([ T]\d+:\d+)( ?[-+A-Z])', '\1:00\2')"


def _no_time(column: TextColumn, forms: list[Form]) -> Exception:
    found, csv = column.first_misfit(forms), column.source.csv
    if stated := " or ".join(repr(form) for form in (csv.dateformat, csv.timestampformat) if form):
        problem = f"does not fit {stated}."
        remedy = "In a `dateformat` or `timestampformat`, %Y is a year of four digits, %y of two."
    else:
        example = column.source.setting("dateformat: '%d/%m/%y'")
        others = "the column's other values, or needs its form stated" if column.styles is None else "the training rows"
        problem = f"is not a time in the form of {others}."
        remedy = f"Write 2024-01-31 or 2024-01-31 18:00, or state the form, as in {example}."
    return column.error(found, problem, f"{remedy} {column.if_missing(found[1])}")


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


def _stated_fit(column: TextColumn, forms: list[Form]) -> Form | None:
    form = column.first_fit(forms)
    # %y reads 68 as 2068 and 69 as 1969.
    if form and "%y" in form.options and column.aggregate(f"max(year({form.sql})) - min(year({form.sql}))") > 68:
        found = column.first(f"year({form.sql}) >= 2038") or column.first("true")
        assert found
        raise column.error(found, "has a year of two digits,", "and the column spans too many to tell its century.")
    return form


def _written_forms(column: TextColumn) -> list[Form]:
    """Each layout that the first value has: as a date, as a timestamp, and as one with a zone."""
    forms, first = [], (column.first("true") or (0, ""))[1]
    for layout, day in LAYOUTS.items():
        pattern = re.compile(f"(?i)^{day}{CLOCK}{ZONE}$")
        if not (pattern.match(first) and column.allows(layout)):
            continue
        months = [name[:3] for name in MONTHS.split()]
        month = f"list_position({months}, left(part['month'], 3))" if "%b" in layout else "part['month']"
        date = f"part['year'] || '-' || {month} || '-' || part['day']"
        given = "try_cast(part['hour'] as integer)"
        hour = f"""case when part['half'] = '' then {given}
            when {given} between 1 and 12 then {given} % 12 + if(part['half'] = 'pm', 12, 0) end"""
        time = f"{date} || if(part['hour'] = '', '', ' ' || {hour} || part['minutes'])"
        zone = "regexp_replace(nullif(part['zone'], ''), 'z|utc|gmt', '+00')"
        values = [
            ("date", f"if(part['hour'] = '', try_cast({date} as date), null)"),
            ("timestamp", f"if(part['zone'] = '', try_cast({time} as timestamp), null)"),
            ("timestamp", f"try_cast({_with_seconds(f'{time} || {zone}')} as timestamptz)"),
        ]
        options = f"dateformat: '{layout}'"
        if example := column.first(f"contains({column.text}, ':')"):
            options += f", timestampformat: '{layout} {_clock_format(example[1].lower())}'"
        # The lambda names the match, so that the pattern runs once for a value.
        parts = f"regexp_extract(lower({column.text}), {literal(pattern.pattern)}, {list(pattern.groupindex)})"
        forms += [
            Form(kind, f"list_transform([{parts}], lambda part: {sql})[1]", options, (layout,)) for kind, sql in values
        ]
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
            "looks like a date, and as numbers such dates are out of order.",
            f"State their form, as in {as_dates}. If they are numbers, set {as_numbers}.",
        )
