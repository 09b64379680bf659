{#- _enc_groups: the rows of `_enc_levels` in the groups that psi compares. `order` sorts a key's levels.

    A level's count is partly chance, so levels that are sorted by it seem to move back in any new rows: by a psi of
    about 1 / count. From 20 rows on that is small. Rarer levels are grouped by a hash, which knows nothing of
    counts. -#}
{% macro _level_groups(order, traits) %}
    {% set is_level = '_enc_has_null * _enc_keeps_nulls = 0' %}
    {% set hashed = dbt_encoders._hash_mod('_enc_level', 10) %}
-- Each level's place by its training rows.
_enc_ranked as (
    select
        *,
        {{ dbt_encoders._rank(order, 'levels', '_enc_before', ['count', 'text'], is_level) | indent(8) }} as _enc_rank,
        count(case when _enc_before > 0 then 1 end) over (partition by _enc_key) as _enc_level_count,
        sum(_enc_before) over (partition by _enc_key) as _enc_total,
    from _enc_levels as levels
),
-- The groups that psi compares. The first 20 levels stand alone, and the others go by tenths of the training rows.
_enc_groups as (
    select
        _enc_key,
        case
            when _enc_is_bins = 1 and _enc_level_count <= 120 then 'bin ' || _enc_level
            when _enc_is_bins = 1 then 'bin ' || _enc_own_level
            when _enc_rank < 20 and _enc_before > 0 and {{ is_level }} then 'level ' || _enc_level
            when _enc_has_null = 1 then 'null'
            when _enc_before >= 20 then 'common ' || cast(cast(
                floor(cast(10 * _enc_rows_above as {{ traits.float }}) / _enc_total) as bigint) as {{ traits.text }})
            when _enc_level_count <= 20 then 'unseen'
            else 'rare ' || cast({{ hashed | indent(16) }} as {{ traits.text }})
        end as _enc_group,
        {{ dbt_encoders._level_sums() }}
    from (
        select
            *,
            sum(_enc_before) over (partition by _enc_key order by _enc_rank rows unbounded preceding)
                - _enc_before as _enc_rows_above,
        from _enc_ranked
    ) as placed
    group by 1, 2
),
{% endmacro %}

{% macro _level_sums() -%}
        sum(_enc_before) as _enc_before,
        sum(_enc_after) as _enc_after,
        sum(case when _enc_before = 0 and _enc_has_null * _enc_keeps_nulls = 0 then _enc_after else 0 end)
            as _enc_unseen,
        sum(_enc_has_null * _enc_after) as _enc_nulls,
{%- endmacro %}
