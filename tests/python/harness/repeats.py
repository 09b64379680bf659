"""Every engine but DuckDB takes up to seconds to plan a query. So CI gives them each formula and each kind of guard
once. These tests go over the same SQL again, and run there only under `make release-check ENGINE=...`."""

import re

from harness.warehouse import ENGINE

# For each file, a pattern that is found in the names of its repeats.
REPEATS = {
    "bins": "small-transform",
    "check_warehouse": "",
    "data_errors": "minus inf|huge|digits|date target|a fraction|(null|infinite|nan) weight|null group|null cv|method"
    "|(booleans|dates) for|input_column_is_refused.(transform|cross)|pass.timed|12 rows|last_good",
    "dbt_habits": "source|ephemeral|cte|one_call|_flag_",
    "edges": "mostly",
    "every_statistic": "rows-transform",
    "extreme_numbers": "decay|a_fold",
    "frozen_tables": "partitioned|mapping_reads|quantiles|(summary_gives|writes_the).*(plain|derived)|fit.format_2/h",
    "history": "forty|gaps|report",
    "judging": "stable_fails",
    "kept_codes": "tonight",
    "level_options": "summary",
    "level_types": "summary|gains_a_zone|events_and|widened|whole_arrays|another_setting",
    "parents": "summary|nearest",
    "reference_agreement": "weights_and|72_out|likely|fit_transform.odd|test_transform.(?!odd)|report",
    "scheduled_builds": "",
    "serving": "every_method|point_in_time",
    "settings": "every_verb(?!.*fit_transform, past)",
    "spread_statistics": "far_from_0|small-transform",
    "summaries": "hard_to|old_periods|version",
    "times": "within_the_day|summary",
    "tokens": "summary",
    "unstable_folds": "row_number|group_by|fold_column",
    "upgrade": "woe|edges",
}
# Spark and Trino take ten times as long, so they leave these to that check too. Not all are repeats: the shapes of
# their plans, special values and some guards run on them only there.
ON_JAVA = {
    "bins": "edge_is_stored",
    "damaged_tables": "NULL signature",
    "data_errors": "good_and_empty|window|lacks an output|another partition|unknown version|text (weight|time)"
    "|null key, s|for noise|to validate|single (cv|group)|a number on a date|positive matches",
    "dbt_habits": "unit_tests",
    "edges": "special",
    "events": "sixty",
    "examples": "",
    "frozen_tables": "format_2",
    "history": "small-point_in_time",
    "judging": "small-drift",
    "level_types": "in_place.*model[1-4]",
    "names_and_literals": "a_level_with|expressions.[3-6]",
    "settings": "parts.default",
    "spark_plans": "",
    "summaries": "every_method|mapping",
    "trino_plans": "",
    "unstable_folds": "cross_validation",
    "upgrade": "quantiles",
}


def is_repeat(item):
    tables = [REPEATS, ON_JAVA] if ENGINE in ("spark", "trino") else [REPEATS]
    file = item.path.stem.removeprefix("test_")
    return any(re.search(table[file], item.name) for table in tables if file in table)
