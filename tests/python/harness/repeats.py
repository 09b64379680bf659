"""Every engine but DuckDB takes up to seconds to plan a query. So CI gives them each formula and each kind of guard
once. These tests go over the same SQL again, and run there only under `make release-check ENGINE=...`."""

import re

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


def is_repeat(item):
    pattern = REPEATS.get(item.path.stem.removeprefix("test_"))
    return pattern is not None and re.search(pattern, item.name) is not None
