"""A slow, obvious implementation of every encoding, written from the definitions and never from the SQL.

A table is a list of dicts. For each row the reference selects the rows that it may see and applies the formula to them
in exact fractions. It assumes a valid spec and valid data. There is no fitted table: `transform`, `mapping` and `drift`
take the training rows themselves.
"""

from reference.hashing import fold, normal, split
from reference.judging import drift, report
from reference.levels import level_text
from reference.moves import compare, unstable
from reference.outputs import output_names, output_types, outputs
from reference.verbs import cross_validation, fit_transform, mapping, point_in_time, time_of, transform

__all__ = [
    "compare",
    "cross_validation",
    "drift",
    "fit_transform",
    "fold",
    "level_text",
    "mapping",
    "normal",
    "output_names",
    "output_types",
    "outputs",
    "point_in_time",
    "report",
    "split",
    "time_of",
    "transform",
    "unstable",
]
