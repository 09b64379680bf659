"""Postgres as it is installed: what its JIT compiler costs on a small job, and a long one beside hand-written SQL."""

from functools import partial
from pathlib import Path

from benchmarks.compiler import call, compiled, spec_of, three_verbs
from benchmarks.speed import on_postgres
from benchmarks.speed.checks import compare, compare_files, spot_check, spot_check_past
from benchmarks.speed.data import BASE_COLUMNS, generate
from benchmarks.speed.history import EVENTS, SAME_CARD, WINDOWS
from benchmarks.speed.peers import by_hand
from benchmarks.speed.section import Section
from benchmarks.speed.versus_peers import COLUMNS, LEAVE_ONE_OUT

ENTRY = {"method": "history", "events": "orders", "columns": ["card"], "suffix": "history"}
STATISTICS = ["count", *({name: "amount"} for name in ("sum", "mean", "min", "max", "std")), "since_last"]
FROM_EVENTS = spec_of(
    ENTRY | {"statistics": STATISTICS, "windows": [*WINDOWS, "all"]}, time="moment", events={"orders": {}}
)


def postgres(section: Section) -> None:
    with on_postgres.server() as port:
        _small_job(section, port)
        _long_job(section, port)


def _small_job(section: Section, port: int) -> None:
    """Twenty copies of the rows are their events, in a new table without statistics, as dbt leaves one."""
    data = generate("orders", section.rows(1_500), EVENTS)
    query = call("fit_transform", "train", FROM_EVENTS, {"orders": "orders"})
    models = compiled(
        {"orders": "select train.* from train, generate_series(1, 20)", "train_features": query}, "postgres"
    )
    time = partial(on_postgres.time_models, section, port, models=models, data=data)

    def is_same(out: Path) -> None:
        compare_files(section.folder / "off" / "train.parquet", out / "train.parquet")

    check = partial(spot_check_past, {"card_history_count": f"20 * count(*) filter ({SAME_CARD})"}, data)
    off = time("jit = off", check=check, out="off", hook="set jit = off").seconds
    title = "Postgres, 25 outputs from events, time over `jit = off`"
    section.figure(title, time("as dbt runs it", check=is_same).seconds / off, 1.3, 1)
    section.figure("the same without the pre-hook", time("the bare query", check=is_same, hook="").seconds / off)


def _long_job(section: Section, port: int) -> None:
    data = generate("skewed", section.rows(1_000_000), BASE_COLUMNS)
    time = partial(on_postgres.time_models, section, port, data=data)
    models = compiled(three_verbs(LEAVE_ONE_OUT, "ours"), "postgres")
    ours = time("leave-one-out", models, check=partial(spot_check, LEAVE_ONE_OUT, data), out="ours").seconds
    check = partial(compare, LEAVE_ONE_OUT, data, section.folder / "ours")
    peer = min(
        time(f"by hand, jit = {jit}", by_hand.leave_one_out(COLUMNS), check=check, hook=f"set jit = {jit}").seconds
        for jit in ("on", "off")
    )
    section.figure("Postgres, leave-one-out, time over hand-written SQL", ours / peer, 2, 1)
