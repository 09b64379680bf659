"""The pictures in the docs."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from benchmarks.quality import ours
from benchmarks.quality.datasets import flights

ORANGE, PALE_ORANGE, GREY, BLUE = "#d9531e", "#eeb49c", "#8d99a6", "#2a6fb0"


def draw_scores(scores: pd.DataFrame, file: Path) -> None:
    """`scores` has a row for each contestant and a column for each data set."""
    figure = Figure(figsize=(3.6 + 1.7 * scores.shape[1], 0.9 + 0.28 * len(scores)), layout="constrained")
    colors = [
        ORANGE if name == ours.RECOMMENDED else PALE_ORANGE if name in ours.RECIPES else GREY for name in scores.index
    ]
    for axes, dataset in zip(figure.subplots(1, scores.shape[1], sharey=True, squeeze=False)[0], scores, strict=True):
        auc = scores[dataset]
        bars = axes.barh(scores.index, auc - 0.5, left=0.5, color=colors)
        for label, value in zip(axes.bar_label(bars, [f"{v:.3f}" for v in auc], padding=2, size=8), auc, strict=True):
            label.set_fontweight("bold" if value == auc.max() else "normal")
        axes.set(title=dataset, xlim=(min(0.5, auc.min()), 0.5 + 1.4 * (auc.max() - 0.5)), ylim=(len(auc) - 0.4, -0.6))
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("Held-out AUC, from 0.5 (chance). Orange: this package. Grey: peers. Bold: the best.", size=10)
    figure.savefig(file, dpi=110)


def draw_leak(file: Path) -> None:
    """The training rows of five destinations, by their encoding and their own target."""
    dataset = flights()
    levels, late = dataset.levels[["c0"]], dataset.target
    sizes = levels["c0"].value_counts()
    shown = sorted(sizes[sizes.between(60, 150)].index)[:5]
    titles = {
        "leave_one_out": "leave_one_out: in a level, the value gives the target away",
        "out_of_fold": "out_of_fold: a fold's rows share a value, late or not",
    }
    figure = Figure(figsize=(8, 6), layout="constrained")
    for axes, (method, title) in zip(figure.subplots(2, sharex=True), titles.items(), strict=True):
        values = ours.encode(ours.spec_for(ours.RECIPES[method], ["c0"]), levels, late)[0].iloc[:, 0]
        rows = pd.DataFrame({"level": levels["c0"], "value": values, "late": late})
        dots = rows[rows["level"].isin(shown)].value_counts().reset_index()
        for is_late, name, color, marker, shift in ((1, "late", ORANGE, "v", 0.17), (0, "on time", BLUE, "o", -0.17)):
            own = dots[dots["late"] == is_late]
            height = own["level"].map(shown.index).astype(float) + shift
            axes.scatter(own["value"], height, s=15 + 2 * own["count"], c=color, marker=marker, alpha=0.8, label=name)
        axes.set_yticks(range(len(shown)), [f"{level}, {sizes[level]} flights" for level in shown])
        axes.set_title(title, loc="left")
        axes.grid(axis="y", color="#dddddd")
        axes.margins(y=0.1)
        axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("encoding of the destination, in training rows (a larger mark is more rows)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(file, dpi=110)
