"""The one picture of speed: the default options beside its peers."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.speed.results import Timing


def draw(panels: dict[str, list[Timing]], file: Path) -> None:
    figure = Figure(figsize=(8, 0.6 + 1.6 * len(panels)), layout="constrained")
    figure.suptitle("Fit, then encode the training and the test rows")
    for axes, (title, timings) in zip(figure.subplots(len(panels), squeeze=False)[:, 0], panels.items(), strict=True):
        timings = sorted(timings, key=lambda timing: -timing.seconds)
        colors = ["#d9531e" if timing.name.startswith("dbt_encoders") else "#8d99a6" for timing in timings]
        bars = axes.barh([timing.name for timing in timings], [timing.seconds for timing in timings], color=colors)
        axes.bar_label(bars, [f"{timing.seconds:.1f} s, {timing.peak_gb:.1f} GB" for timing in timings], padding=4)
        axes.set(xlim=(0, 1.3 * timings[0].seconds))
        axes.set_title(title, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("seconds (labels add peak memory)")
    figure.savefig(file, dpi=120)
