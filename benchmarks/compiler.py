"""Render calls of the real macros, so that their SQL can be run and timed alone."""

import json
from typing import Any

from dbt_encoders.compiler.host import Host

Spec = dict[str, Any]


def spec_of(*encoders: dict[str, Any], **keys: Any) -> Spec:
    return {"target": "y", "row_id": "row_id", "encoders": list(encoders), **keys}


def call(macro: str, *arguments: Any) -> str:
    """The text of a model that calls one macro."""
    # As JSON inside a string literal, so that no column name is read as Jinja.
    values = ", ".join(f"fromjson({json.dumps(argument)!r})" for argument in arguments)
    return f"{{{{ dbt_encoders.{macro}({values}) }}}}"


def three_verbs(spec: Spec, name: str, as_of: str | None = None) -> dict[str, str]:
    """Models that fit on the table `train`, and encode it and the table `test`."""
    return {
        f"{name}_fitted": call("fit", "train", spec, as_of),
        f"{name}_train_features": call("fit_transform", "train", spec),
        f"{name}_test_features": call("transform", "test", spec, f"{name}_fitted"),
    }


def summed_once(spec: Spec, name: str) -> dict[str, str]:
    """The same three, after a model of sums that the first two share."""
    sums = f"{name}_sums"
    return (
        {sums: call("sums", "train", spec)}
        | three_verbs(spec, name)
        | {
            f"{name}_fitted": call("fit", "train", spec, None, None, None, sums),
            f"{name}_train_features": call("fit_transform", "train", spec, None, None, sums),
        }
    )


def compiled(models: dict[str, str], dialect: str = "duckdb", **variables: int) -> dict[str, str]:
    """The SQL of `models`."""
    host = Host(dialect, variables)
    return {name: host.render(text) for name, text in models.items()}
