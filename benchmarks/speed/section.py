"""What every section needs: its sizes, its folder and a stopwatch."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.process import Run, run_alone
from benchmarks.speed import on_duckdb
from benchmarks.speed.checks import compare_files
from benchmarks.speed.results import Figure, Results, Timing

Check = Callable[[Path], None]
Job = Callable[[Path], None]


@dataclass
class Section:
    folder: Path
    scale: float
    repeats: int
    libraries: bool
    time_limit: float
    retail: Path | None = None
    results: Results = field(default_factory=Results)

    def rows(self, full_size: int) -> int:
        return max(round(full_size * self.scale), 1000)

    def time(self, name: str, job: Callable[[], None], check: Callable[[], None], memory: bool = True) -> Timing:
        """Time `job`, each run in a process of its own, once `check` has passed what the first run made."""
        print(f"  {name}", flush=True)
        runs = [run_alone(job)]
        check()
        runs += [run_alone(job) for _ in range(self.repeats - 1)]
        return self.record(name, runs, memory)

    def record(self, name: str, runs: list[Run[None]], memory: bool = True) -> Timing:
        seconds = [run.seconds for run in runs]
        timing = Timing(name, median(seconds), median(run.peak_gb for run in runs) if memory else 0, seconds)
        self.results.timings.append(timing)
        return timing

    def time_files(self, name: str, job: Job, check: Check, out: str = "out") -> Timing:
        """The same for a job that writes train.parquet and test.parquet into the folder that it is given."""
        folder = self.empty_folder(out)
        return self.time(name, partial(job, folder), partial(check, folder))

    def time_models(self, name: str, models: dict[str, str], data: Path, check: Check, out: str = "out") -> Timing:
        """The same for models that DuckDB builds."""
        return self.time_files(name, partial(on_duckdb.build, models, data), check, out)

    def time_beside(self, ours: Job, peers: dict[str, Job], label: str = "", part: str | None = "train") -> list[float]:
        """Our seconds and then each peer's, for jobs that write the same `part`.parquet, if any. They take turns."""
        jobs = {f"{name}{label}": job for name, job in ({"dbt_encoders": ours} | peers).items()}
        folders = [self.empty_folder(f"out_{i}") for i in range(len(jobs))]
        runs: dict[str, list[Run[None]]] = {name: [] for name in jobs}
        for turn in range(self.repeats):
            for (name, job), folder in zip(jobs.items(), folders, strict=True):
                print(f"  {name}", flush=True)
                runs[name].append(run_alone(partial(job, folder)))
                if part and turn == 0 and folder != folders[0]:
                    compare_files(folder / f"{part}.parquet", folders[0] / f"{part}.parquet")
        return [self.record(name, each).seconds for name, each in runs.items()]

    def empty_folder(self, name: str) -> Path:
        folder = self.folder / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def figure(self, measure: str, value: float, *limits: float, more_is_better: bool = False) -> None:
        """Record a figure, with its required limit and its aim where it has them."""
        required, aim = (*limits, None, None)[:2]
        self.results.figures.append(Figure(measure, value, required, aim, more_is_better))
