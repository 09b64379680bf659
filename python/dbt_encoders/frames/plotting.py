"""A picture of one output's look-up."""

from typing import Any

import pyarrow as pa

from dbt_encoders.extras import require

MOST_LEVELS = 30


def plot(mapping: pa.Table, output: str, ax: Any) -> Any:
    """Bins stand in their own order, and other levels by value. Of many levels, the commonest are drawn."""
    require("frames", "plot", "matplotlib")
    from matplotlib import pyplot

    rows = [row for row in mapping.to_pylist() if row["encoding"] == output]
    levels = sorted((row for row in rows if not row["is_unseen"]), key=lambda row: -row["train_rows"])
    shown = sorted(levels[:MOST_LEVELS], key=_place)
    positions = range(len(shown))

    ax = ax or pyplot.subplots(figsize=(max(5, 0.32 * len(shown) + 2), 4), layout="constrained")[1]
    counts = ax.twinx()
    counts.bar(positions, [row["train_rows"] for row in shown], color="0.85")
    counts.set_ylabel("training rows (bars)")
    ax.set_zorder(counts.get_zorder() + 1)
    ax.patch.set_visible(False)
    ax.plot(positions, [row["value"] for row in shown], "o", label="value")
    if len(unseen := [row["value"] for row in rows if row["is_unseen"] and row["value"] is not None]) == 1:
        ax.axhline(unseen[0], linestyle="--", linewidth=1, label="an unseen level")
    ax.set_xticks(positions, [row["level"][:24] for row in shown], rotation=60, ha="right", parse_math=False)
    part = f": the {len(shown)} commonest of {len(levels):,} levels" if len(shown) < len(levels) else ""
    ax.set_title(output + part, parse_math=False)
    ax.set_ylabel("value (dots)")
    ax.legend()
    return ax


def _place(row: dict[str, Any]) -> tuple[int, float]:
    start, is_interval, _ = row["level"][1:].partition(", ")
    try:
        return (0, float(start)) if is_interval and row["level"][0] == "(" else (1, row["value"] or 0)
    except ValueError:
        return 1, row["value"] or 0
