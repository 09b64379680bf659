"""A frame's time zone, under a name that a spec takes."""

import datetime as dt
import functools
import warnings
import zoneinfo

import pyarrow as pa

from dbt_encoders.runner.runner import macros

# Often enough to meet every summer time.
INSTANTS = [dt.datetime(2010, 1, 1, tzinfo=dt.UTC) + dt.timedelta(days=7 * week) for week in range(1100)]


@functools.cache
def zone_name(given: str) -> str | None:
    """Engines share only names such as Europe/Oslo. Another, such as US/Eastern or +01:00, gives way to one of those
    whose clocks have read the same since 2010. None for UTC."""
    if not macros()._form_zone(given):
        return None if given == "UTC" else given
    offsets = [each.utcoffset() for each in pa.array(INSTANTS, pa.timestamp("us", given)).to_pylist()]
    if not any(offsets):
        return None
    for name in sorted(zoneinfo.available_timezones()):
        zone = zoneinfo.ZoneInfo(name)
        is_alike = all(at.astimezone(zone).utcoffset() == own for at, own in zip(INSTANTS, offsets, strict=True))
        if is_alike and not macros()._form_zone(name):
            return name
    warnings.warn(f"No named time zone is like {given}, so the parts of its times are those of UTC.", stacklevel=2)
    return None
