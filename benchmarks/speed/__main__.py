"""Time the package's SQL beside its peers. Values are compared before any time counts."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from traceback import format_exc

from benchmarks import BUILD
from benchmarks.speed import (
    bad_cases,
    derived,
    events,
    frames,
    growth,
    history,
    labels,
    nights,
    parse,
    plans,
    plot,
    postgres,
    predictions,
    search,
    serving,
    small_frames,
    spark,
    summaries,
    sums,
    versus_peers,
)
from benchmarks.speed.checks import WrongValues
from benchmarks.speed.results import Results, print_figures, print_timings
from benchmarks.speed.section import Section
from benchmarks.speed.versus_peers import FLAT, SKEWED
from dbt_encoders import SpecError
from tools.engines.processes import EngineError

FOLDER = BUILD / "bench"
PLOTTED = {
    "leave_one_out": partial(versus_peers.leave_one_out, SKEWED),
    "leave_one_out_flat": partial(versus_peers.leave_one_out, FLAT),
    "out_of_fold": partial(versus_peers.out_of_fold, SKEWED),
    "out_of_fold_flat": partial(versus_peers.out_of_fold, FLAT),
}
DEFAULT: dict[str, Callable[[Section], None]] = {
    **PLOTTED,
    "verbs": partial(versus_peers.verbs, SKEWED),
    "verbs_flat": partial(versus_peers.verbs, FLAT),
    "sums": sums.sums,
    "history": history.beside_peers,
    "history_growth": history.growth,
    "events": events.featuretools,
    "labels": labels.growth,
    "frames": frames.beside_sklearn,
    "small_frames": small_frames.beside_skrub,
    "propose": frames.propose,
    "search": search.search,
    "words": derived.words,
    "grams": derived.grams,
    "bins": derived.bins,
    "rows": growth.rows,
    "width": growth.width,
    "bad_duckdb": bad_cases.duckdb,
    "bad_postgres": bad_cases.postgres,
    "postgres": postgres.postgres,
    "summary": summaries.summary,
    "predictions": predictions.beside_lightgbm,
    "serving": serving.serving,
    "parse": parse.parse,
}
SECTIONS = DEFAULT | {"plans": plans.plans, "spark": spark.skewed_rows, "nights": nights.retail}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all but the last three")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every row count; the limits are for 1")
    parser.add_argument("--repeats", type=int, default=3, help="runs of which the median is taken (3)")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds after which `plans` ends a run (10)")
    parser.add_argument("--no-libraries", action="store_true", help="leave out scikit-learn and category_encoders")
    parser.add_argument("--retail", type=Path, help="for `nights`: the lines of UCI's Online Retail, in Parquet")
    parser.add_argument("--plot", type=Path, default=FOLDER / "speed.png", help="where the plot is written")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"no section is named {unknown[0]}; choose from {', '.join(SECTIONS)}")
    if not (arguments.scale > 0 and arguments.time_limit > 0) or arguments.repeats < 1:
        parser.error("--scale and --time-limit must be above 0, and --repeats at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    results: dict[str, Results] = {}
    failed = []
    for name in arguments.sections or DEFAULT:
        print(f"## {name}\n", flush=True)
        section = Section(
            FOLDER / name,
            arguments.scale,
            arguments.repeats,
            not arguments.no_libraries,
            arguments.time_limit,
            arguments.retail,
        )
        try:
            SECTIONS[name](section)
        except Exception as error:  # the other sections still run
            is_known = isinstance(error, SpecError | EngineError | WrongValues)
            print(error if is_known else format_exc(), file=sys.stderr)
            failed.append(name)
            continue
        results[name] = section.results
        print_timings(section.results.timings)
        print_figures(section.results.figures)
        saved = {"scale": arguments.scale, **asdict(section.results)}
        (FOLDER / f"{name}.json").write_text(json.dumps(saved, indent=2))

    print(f"## Figures at scale {arguments.scale:g}, median of {arguments.repeats}")
    print_figures([figure for each in results.values() for figure in each.figures])
    print(f"Saved as JSON in {FOLDER}")
    if panels := {name: results[name].timings for name in PLOTTED if name in results}:
        plot.draw(panels, arguments.plot)
        print(f"Plot: {arguments.plot}")
    if failed:
        sys.exit(f"These sections failed, and have no figures: {', '.join(failed)}")


if __name__ == "__main__":
    main()
