"""Print results in the form that the docs hold them."""

from collections.abc import Iterable, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    if body := list(rows):
        lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))
        print("", *lines, "", sep="\n", flush=True)
