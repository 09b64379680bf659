"""The default options beside peers: fit, encode the training rows, and encode a quarter as many test rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.compiler import Spec, compiled, spec_of, summed_once, three_verbs
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import compare, is_complete, spot_check
from benchmarks.speed.data import BASE_COLUMNS, FLAT_COLUMNS, generate
from benchmarks.speed.peers import by_hand, with_category_encoders, with_polars, with_sklearn
from benchmarks.speed.results import Timing
from benchmarks.speed.section import Section

COLUMNS = list(BASE_COLUMNS)
LEAVE_ONE_OUT = spec_of({"method": "leave_one_out", "columns": COLUMNS})
OUT_OF_FOLD = spec_of({"method": "out_of_fold", "columns": COLUMNS})


@dataclass(frozen=True)
class Workload:
    name: str
    rows: int
    columns: dict[str, str]
    is_binary: bool

    def data(self, section: Section) -> Path:
        return generate(self.name, section.rows(self.rows), self.columns, self.is_binary)


SKEWED = Workload("skewed", 5_000_000, BASE_COLUMNS, is_binary=True)
FLAT = Workload("flat", 1_500_000, FLAT_COLUMNS, is_binary=False)


def leave_one_out(workload: Workload, section: Section) -> None:
    data, title = workload.data(section), f"{workload.name} data, leave-one-out"
    ours, once = _time_ours(section, LEAVE_ONE_OUT, data)

    def peer(name: str, job: Callable[[Path], None], skip_singletons: bool = False) -> float:
        check = partial(compare, LEAVE_ONE_OUT, data, section.folder / "ours", skip_singletons=skip_singletons)
        return section.time_files(name, job, check).seconds

    sql = peer("DuckDB SQL by hand", partial(on_duckdb.build, by_hand.leave_one_out(COLUMNS), data))
    section.figure(f"{title}, time over hand-written DuckDB SQL", ours.seconds / sql)
    polars = peer("Polars by hand", partial(with_polars.leave_one_out, COLUMNS, data))
    section.figure(f"{title}, time over hand-written Polars", ours.seconds / polars, 1.8, 1)
    section.figure(f"{title} with `sums`, time over hand-written Polars", once.seconds / polars, 1.8, 1)
    if section.libraries:
        library = peer("category_encoders", partial(with_category_encoders.leave_one_out, COLUMNS, data), True)
        section.figure(f"{title}, speed-up over category_encoders", library / ours.seconds)


def out_of_fold(workload: Workload, section: Section) -> None:
    data, title = workload.data(section), f"{workload.name} data, out-of-fold"
    ours, once = _time_ours(section, OUT_OF_FOLD, data)
    check = partial(compare, OUT_OF_FOLD, data, section.folder / "ours")
    sql = section.time_models("DuckDB SQL by hand", by_hand.out_of_fold(COLUMNS), data, check)
    section.figure(f"{title}, time over hand-written DuckDB SQL", ours.seconds / sql.seconds)
    section.time_models("DuckDB copying the rows", by_hand.copy_rows(), data, partial(spot_check, spec_of(), data))
    if section.libraries:
        job = partial(with_sklearn.out_of_fold, COLUMNS, data)
        sklearn = section.time_files("scikit-learn", job, partial(is_complete, OUT_OF_FOLD, data))
        speed_up = sklearn.seconds / ours.seconds
        section.figure(f"{title}, speed-up over scikit-learn", speed_up, 4, 10, more_is_better=True)
        speed_up = sklearn.seconds / once.seconds
        section.figure(f"{title} with `sums`, speed-up over scikit-learn", speed_up, 4, 10, more_is_better=True)
        section.figure(f"{title}, peak memory over scikit-learn's", ours.peak_gb / sklearn.peak_gb, 1 / 3, 1 / 5)


def verbs(workload: Workload, section: Section) -> None:
    """Each verb of `out_of_fold` alone. The two fits are compared through what `transform` makes of them."""
    data, sql = workload.data(section), compiled(three_verbs(OUT_OF_FOLD, "ours"))
    ours = {name: {name: query} for name, query in sql.items()}
    databases = [str(section.empty_folder(side) / "fitted.duckdb") for side in ("ours", "by_hand")]
    for models, database in zip((ours["ours_fitted"], by_hand.fit(COLUMNS)), databases, strict=True):
        on_duckdb.build(models, data, data, database=database)
    for verb, model, peer, part, (own, other) in (
        ("transform", "ours_test_features", by_hand.transform, "test", databases),
        ("fit", "ours_fitted", by_hand.fit, None, [":memory:"] * 2),
        ("fit_transform", "ours_train_features", by_hand.fit_transform, "train", [":memory:"] * 2),
    ):
        seconds, peer_seconds = section.time_beside(
            partial(on_duckdb.build, ours[model], data, database=own),
            {"DuckDB SQL by hand": partial(on_duckdb.build, peer(COLUMNS), data, database=other)},
            f", {verb}",
            part,
        )
        title = f"{workload.name} data, `{verb}`, time over hand-written DuckDB SQL"
        section.figure(title, seconds / peer_seconds, {"fit": 1.5, "transform": 1.3}.get(verb, 1.2), 1)


def _time_ours(section: Section, spec: Spec, data: Path) -> tuple[Timing, Timing]:
    """Without `sums`, and with them."""
    plain, summed = (compiled(recipe(spec, "ours")) for recipe in (three_verbs, summed_once))
    ours = section.time_models("dbt_encoders", plain, data, partial(spot_check, spec, data), "ours")
    check = partial(compare, spec, data, section.folder / "ours")
    return ours, section.time_models("dbt_encoders with sums", summed, data, check)
