"""LightGBM on each of the package's encodings of plain categories."""

import pandas as pd

from benchmarks.quality import datasets, ours, plots
from benchmarks.quality.build_time import print_build_times
from benchmarks.quality.peers import PEERS
from benchmarks.quality.run import Run, show


def categories(run: Run) -> None:
    tables = run.own + ([load() for load in datasets.PACKAGED] if run.packaged else [])
    recipes = run.chosen(ours.RECIPES | (ours.VARIANTS if run.variants else {}))
    columns = []
    for table in tables:
        specs = {name: ours.spec_for(recipe, list(table.levels)) for name, recipe in recipes.items()}
        columns.append(run.score(table, {name: ours.contestant(spec) for name, spec in specs.items()}, PEERS))
    scores = pd.concat(columns, axis="columns")
    show("categories", scores, "held-out AUC", ours.RECOMMENDED, list(PEERS))
    if run.only:
        return
    run.images.mkdir(parents=True, exist_ok=True)
    plots.draw_scores(scores.drop(index=list(ours.VARIANTS), errors="ignore"), run.images / "quality.png")
    if run.packaged:
        plots.draw_leak(run.images / "leak.png")
    for table in run.own:
        print_build_times(table)
    print(f"Pictures are in {run.images}")
