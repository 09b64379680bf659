"""What a section measured, and how it is printed."""

from dataclasses import dataclass, field

from benchmarks.markdown import print_table


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float  # the median of `runs`
    peak_gb: float  # 0 where the work is done by a server
    runs: list[float]


@dataclass(frozen=True)
class Figure:
    measure: str
    value: float
    required: float | None = None
    aim: float | None = None
    more_is_better: bool = False

    def verdict(self) -> str:
        if self.required is None:
            return ""
        return "aim met" if self._meets(self.aim) else "met" if self._meets(self.required) else "MISSED"

    def _meets(self, limit: float | None) -> bool:
        return limit is not None and (self.value >= limit if self.more_is_better else self.value <= limit)


@dataclass
class Results:
    timings: list[Timing] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)


def print_timings(timings: list[Timing]) -> None:
    rows = ([timing.name, _number(timing.seconds), _number(timing.peak_gb or None)] for timing in timings)
    print_table(["run", "seconds", "peak GB"], rows)


def print_figures(figures: list[Figure]) -> None:
    rows = ([f.measure, _number(f.value), _number(f.required), _number(f.aim), f.verdict()] for f in figures)
    print_table(["measure", "measured", "required", "aim", "verdict"], rows)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.3g}"
