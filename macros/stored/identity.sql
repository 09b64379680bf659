{#- What tells one fit from another: its `as_of`, its number of training rows, and a `fit_id` in every row. -#}

{#- The last select of a fit. -#}
{% macro _marked_rows(plan, guards) %}
    {% set as_of = 'cast(null as date)' if plan.as_of is none else '(select _enc_time from _enc_as_of)' %}
-- Each row with the fit that it belongs to. `fit_id` sums up all the rows, so rows of two fits cannot pass for one.
select
    *,
    {{ as_of }} as as_of,
    {{ dbt_encoders._fit_id(plan.traits) }} as fit_id,
from _enc_fitted
where {{ dbt_encoders._guard(guards) }}
{% endmacro %}

{#- Each row adds its numbers, times a factor from -1e12 to 1e12 that is drawn from its key. The order in which training
    rows were added moves a value's last digits, and rounding every row would let one of a million tip over. So the rows
    are added as whole numbers, which is exact, and only their sum is rounded, to about 7 digits of a value.
    The evidence of training rows is left out, since a summary gives less of it.
    Where a CTE's rows are kept, reading them again costs less than a window. -#}
{% macro _fit_id(traits) -%}
    {%- set parts = ['row_kind', 'encoding', 'signature', 'partition_key', 'level_key'] -%}
    {%- set texts = dbt_encoders._filled("coalesce({}, '')", parts) -%}
    {%- set text = (texts + ['cast(train_rows as {})'.format(traits.text)]) | join('\n            || ') -%}
    {%- set is_kept = not dbt_encoders._rereads(traits) -%}
    {{ '(select ' if is_kept }}cast(abs(floor(0.5e0 + 1e-5 * sum(case when row_kind <> 'sample' then cast(
        cast({{ dbt_encoders._quick_hash(text, parts + ['train_rows']) }}
            - 2251799813685248 as {{ traits.float }}) / 2252
        * (3 + coalesce(sin(known_time), 0)
            + case when abs(value) <= 1e300 then sign(value) * ln(1 + abs(value)) else -0.3e0 end) as bigint)
    end){{ ')) as bigint) from _enc_fitted as _enc_every_row)' if is_kept else ' over ())) as bigint)' }}
{%- endmacro %}

{#- {name: aggregate} over _enc_fitted, from which `_identity_problems` tells that its rows are those of one fit. -#}
{% macro _identity_facts() %}
    {% set id = 'coalesce(fit_id, case when format_version = 3 then -2 else -1 end)' %}
    {{ return({'_enc_first_fit': 'min({})'.format(id), '_enc_last_fit': 'max({})'.format(id)}) }}
{% endmacro %}

{#- [condition, text, details] for each. -#}
{% macro _identity_problems(table='') %}
    {{ return([
        [table ~ '_enc_first_fit = -2', 'has lost its column fit_id. Store every column that the fit gives', []],
        ['{0}_enc_first_fit <> {0}_enc_last_fit'.format(table), 'mixes two fits: its rows differ in fit_id', []],
    ]) }}
{% endmacro %}

{% macro _stored_train_rows() %}
    {{ return("max(case when row_kind = 'output' and format_version >= 3 then train_rows end)") }}
{% endmacro %}

{#- _enc_fit: one row, with the fit's as_of as a number and these `facts`, {name: aggregate}. It reads no level. -#}
{% macro _fit_facts(facts) %}
-- What the fitted table says of the fit as a whole.
_enc_fit as (
    select
        max(case when row_kind = 'output' then known_time end) as _enc_fitted_at,
        {{ dbt_encoders._select_items([], facts) }}
    from _enc_fitted
    where row_kind <> 'level'
),
{% endmacro %}
