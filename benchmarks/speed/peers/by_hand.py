"""DuckDB SQL tuned by hand: no guards and no NULLs.

Leave-one-out has one aggregate for training and test rows, and runs on Postgres too.
"""

from benchmarks.speed.peers import FOLDS, SMOOTHING

# The package's fold without parsing hex digits. These are its four bytes in reverse order, which leaves the remainder
# as it is because 256 % 5 = 1.
FOLD = f"((md5_number(concat('out_of_fold|0|', row_id, '|')) & 4294967295::uhugeint)::uinteger % {FOLDS})::tinyint"


def copy_rows() -> dict[str, str]:
    return {"train_features": "from train", "test_features": "from test"}


def leave_one_out(columns: list[str]) -> dict[str, str]:
    value = "case when {c}s.n > 1 then ({c}s.s - y) / ({c}s.n - 1) else (total.s - y) / (total.n - 1) end"
    return {
        **{f"{c}s": f"select {c}, count(*) as n, sum(y)::float8 as s from train group by {c}" for c in columns},
        "total": f"select sum(n)::bigint as n, sum(s) as s from {columns[0]}s",
        "train_features": f"""
            select train.*, {_each(columns, value + " as {c}_leave_one_out_encoded")}
            from train {_each(columns, "join {c}s using ({c})", " ")} cross join total
        """,
        "test_features": _test_features(columns, "leave_one_out", "{c}s.s / {c}s.n"),
    }


def out_of_fold(columns: list[str]) -> dict[str, str]:
    return fit(columns) | fit_transform(columns) | transform(columns)


def fit(columns: list[str]) -> dict[str, str]:
    """A table of values for each column, under `smoothing: auto`. b is the sum of s² / n over t rows and k levels."""
    total = "select count(*)::double as n, sum(y)::double as s, sum(y::double * y) as q from train"
    values = """
        with levels as materialized (select {c}, count(*)::double as n, sum(y::double) as s from train group by all),
        sums as (select count(*) as k, sum(s * s / n) as b, sum(n * n) as nn from levels),
        rule as (
            select n as t, s / t as p, (q - b) / (t - k) as msw, (b - t * p * p) / (k - 1) as msb,
                case when t > k and msb > msw then msw * (t - nn / t) / (k - 1) / (msb - msw) end as m
            from sums, total
        )
        select {c}, coalesce((s + m * p) / (n + m), p) as value from levels, rule
    """
    return {"total": total} | {f"{c}s": values.format(c=c) for c in columns}


def transform(columns: list[str]) -> dict[str, str]:
    return {"test_features": _test_features(columns, "out_of_fold", "{c}s.value")}


def fit_transform(columns: list[str]) -> dict[str, str]:
    """The training rows under `smoothing: auto`: one row for each level, with a column for each held-out fold."""

    def per_fold(template: str, separator: str = ", ") -> str:
        return separator.join(template.replace("#", str(fold)) for fold in range(FOLDS))

    # Over the other folds: t rows, k levels, and b the sum of s² / n, which gives both sums of squares.
    steps = f"""
        {{c}}_levels as materialized (
            select {{c}}, {per_fold("sum(if(fold <> #, n, 0)) as n#, sum(if(fold <> #, s, 0)) as s#")}
            from (select {{c}}, fold, count(*)::double as n, sum(y::double) as s from folded group by all)
            group by all
        ),
        {{c}}_sums as (
            select {per_fold("sum(n#) as t#, sum(s#) / t# as p#, count_if(n# > 0)::double as k#")},
                {per_fold("sum(s# * s# / nullif(n#, 0)) as b#, (t# - sum(n# * n#) / t#) / (k# - 1) as size#")}
            from {{c}}_levels
        ),
        {{c}}_rules as (
            select {per_fold("p#, (q# - b#) / (t# - k#) as msw#, (b# - t# * p# * p#) / (k# - 1) as msb#")},
                {per_fold("case when t# > k# and msb# > msw# then msw# * size# / (msb# - msw#) end as m#")}
            from {{c}}_sums, squares
        ),
        {{c}}_values as (
            select {{c}}, {per_fold("coalesce((s# + m# * p#) / (n# + m#), p#) as v#")} from {{c}}_levels, {{c}}_rules
        )"""
    value = f"case fold {per_fold('when # then {c}_values.v#', ' ')} end as {{c}}_out_of_fold_encoded"
    query = f"""
        with folded as materialized (select *, {FOLD} as fold from train),
        squares as materialized (
            select {per_fold("sum(if(fold <> #, q, 0)) as q#")}
            from (select fold, sum(y::double * y) as q from folded group by all)
        ),
        {_each(columns, steps)}
        select folded.* exclude (fold), {_each(columns, value)}
        from folded {_each(columns, "left join {c}_values using ({c})", " ")}
    """
    return {"train_features": query}


def history(hours: dict[str, int]) -> dict[str, str]:
    """Range windows over whole microseconds. The times are distinct, so `lag` finds the last event."""
    outputs = ["(instant - lag(instant) over by_card) / 1e6 as card_history_since_last"]
    for name, length in hours.items():
        frame = f"over (by_card range between {length * 3_600_000_000} preceding and 1 preceding)"
        count, total = f"card_history_count_{name}", f"card_history_sum_amount_{name}"
        outputs += [f"count(*) {frame} as {count}", f"coalesce(sum(amount) {frame}, 0) as {total}"]
        outputs += [f"{total} / nullif({count}, 0) as card_history_mean_amount_{name}"]
    query = f"""
        select * exclude (instant), {", ".join(outputs)} from (select *, epoch_us(moment) as instant from train)
        window by_card as (partition by card order by instant)
    """
    return {"train_features": query}


def words() -> dict[str, str]:
    """The mean of a row's words' values. The texts are ASCII, and none is without a word."""
    query = f"""
        with tokens as materialized (
            select row_id, y, fold, unnest(list_distinct(regexp_extract_all(lower(title), '[a-z0-9]+'))) as level
            from (select *, {FOLD} as fold from train)
        ),
        {_fold_values("tokens")},
        means as (select row_id, avg(value) as value from tokens join fold_values using (level, fold) group by all)
        select train.*, value as word_out_of_fold_encoded_mean from train join means using (row_id)
    """
    return {"train_features": query}


def bins(quantiles: int) -> dict[str, str]:
    """Exact edges by selection, which needs no sort."""
    shares = [i / quantiles for i in range(1, quantiles)]
    edges = ", ".join(f"edges[{i}] as edge_{i}" for i in range(1, quantiles))
    level = " + ".join(f"(income > edge_{i})::tinyint" for i in range(1, quantiles))
    query = f"""
        with cuts as (select {edges} from (select quantile_disc(income, {shares}) as edges from train)),
        binned as materialized (select train.*, {FOLD} as fold, {level} as level from train, cuts),
        {_fold_values("binned")}
        select binned.* exclude (fold, level), value as band_out_of_fold_encoded
        from binned left join fold_values using (level, fold)
    """
    return {"train_features": query}


def _fold_values(rows: str) -> str:
    return f"""
        cells as materialized (select level, fold, count(*)::double as n, sum(y::double) as s from {rows} group by all),
        levels as (select level, sum(n) as n, sum(s) as s from cells group by all),
        priors as (
            select fold, (sum(sum(s)) over () - sum(s)) / (sum(sum(n)) over () - sum(n)) as p from cells group by fold
        ),
        fold_values as (
            select level, fold, (levels.s - cells.s + {SMOOTHING} * p) / (levels.n - cells.n + {SMOOTHING}) as value
            from cells join levels using (level) join priors using (fold)
        )"""


def _test_features(columns: list[str], method: str, value: str) -> str:
    return f"""
        select test.*, {_each(columns, f"coalesce({value}, total.s / total.n) as {{c}}_{method}_encoded")}
        from test {_each(columns, "left join {c}s using ({c})", " ")} cross join total
    """


def _each(columns: list[str], template: str, separator: str = ", ") -> str:
    return separator.join(template.format(c=column) for column in columns)
