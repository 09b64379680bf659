{#- Under `codes: kept`, a fit's own codes only put its new levels in order. -#}

{% macro _previous_source(plan) %}
    {% if plan.previous %}
{{ dbt_encoders._fitted_source(plan, dbt_encoders._listed_fit(plan.previous, plan.traits)
    if dbt_encoders._is_list(plan.previous) else plan.previous, name='_enc_previous') }}
    {% endif %}
{% endmacro %}

{#- As much of a fitted table as keeps its codes, from the rows that `write_dbt` writes: each is its row_kind, encoding,
    signature, partition_key, level_key and value. -#}
{% macro _listed_fit(listed, traits) %}
    {% set texts, rows, sections = ['row_kind', 'encoding', 'signature', 'partition_key', 'level_key'], [], {} %}
    {% for row in listed %}
        {% set items = [] %}
        {% for text in row[:5] %}
            {% do items.append(dbt_encoders._literal(text, traits) if text else "''") %}
        {% endfor %}
        {% do rows.append(items + ['cast(null as {})'.format(traits.float) if row[5] is none
            else dbt_encoders._float(row[5])]) %}
        {% do sections.update({} if row[0] == 'column' else {row[0] ~ ' ' ~ row[1]: true}) %}
    {% endfor %}
    {% set sql %}(
    select
        2 as format_version, 0 as train_rows, cast(value as {{ traits.float }}) as value,
        {% for name in texts %}
        nullif({{ name }}, '') as {{ name }},
        {% endfor %}
        case when row_kind = 'output' then {{ sections | length }} end as section_count
    from (
    {{ dbt_encoders._constants(texts + ['value'], rows, traits) }}
    ) as listed
    ) as _enc_listed{% endset %}
    {{ return(sql) }}
{% endmacro %}

{#- _enc_fitted: `_enc_fresh`, with the codes of `_enc_previous`. The columns of one `top` are one family, and a level's
    code there is its column. The unseen value has the level ''. -#}
{% macro _kept_codes(plan) %}
    {% set traits, layout, rows, families = plan.traits, dbt_encoders._written_layout(plan.traits), [], {} %}
    {% for output in plan.outputs if 'codes' in output.recipe.formula %}
        {% set rank = -1 if output.recipe.rank is none else output.recipe.rank %}
        {% set start = '{} method={} '.format(output.key.signature, output.recipe.method) %}
        {% do rows.append([
            dbt_encoders._stored_name(plan, output), dbt_encoders._literal(start, traits),
            dbt_encoders._register(families, [output.place, output.key.number] | string, {}).number, rank,
            1 if output.recipe.unseen is none else 0, plan.slots[output.slot - 1].lookup.source.id,
        ]) %}
    {% endfor %}
    {% set of_family = 'over (partition by _enc_family, _enc_part)' %}
-- The outputs that are codes.
_enc_coded as (
    {{ dbt_encoders._constants(
        ['_enc_name', '_enc_start', '_enc_family', '_enc_rank', '_enc_keeps_unseen', '_enc_mark'], rows, traits) }}
),
-- Those that the previous fit has too, for the same key and method.
_enc_shared as (
    select _enc_coded.*
    from _enc_coded
    inner join _enc_previous
        on _enc_coded._enc_name = _enc_previous.encoding
    where row_kind = 'output' and substring(signature || ' ', 1, length(_enc_start)) = _enc_start
),
-- Each level's code in both fits.
_enc_both_codes as (
    select
        _enc_family, _enc_part, _enc_level,
        {% for side in ['old', 'new'] %}
        max(case when _enc_side = '{{ side }}' then _enc_code end) as _enc_{{ side }},
        max(case when _enc_side = '{{ side }}' then 1 else 0 end) as _enc_is_{{ side }},
        max(case when _enc_side = '{{ side }}' then signature end) as _enc_{{ side }}_pool,
        {% endfor %}
        max(case when _enc_side = 'new' then train_rows else 0 end) as _enc_count,
        max(_enc_keeps_unseen) as _enc_keeps_unseen,
        count(value) as _enc_values,
    from (
        {% for side, table, outputs in [['old', '_enc_previous', '_enc_shared'], ['new', '_enc_fresh', '_enc_coded']] %}
        select
            {{ dbt_encoders._typed("'" ~ side ~ "'", traits) }} as _enc_side, _enc_family, _enc_keeps_unseen,
            coalesce(partition_key, '') as _enc_part, coalesce(level_key, '') as _enc_level,
            case when _enc_rank < 0 or row_kind = 'unseen' then value when value = 1 then _enc_rank end as _enc_code,
            nullif(signature, 'gone') as signature, train_rows, value,
        from {{ table }}
        inner join {{ outputs }}
            on {{ table }}.encoding = {{ outputs }}._enc_name
        where row_kind in ('level', 'unseen')
        {{ 'union all' if loop.first }}
        {% endfor %}
    ) as sides
    group by 1, 2, 3
),
-- The codes that are taken, and which levels need one. A rare level that is new joins the pool.
_enc_taken_codes as (
    select
        *,
        case when _enc_level <> '' and _enc_old is null and _enc_new is not null
            and (_enc_new_pool is null or _enc_pool_code is null) then 1 else 0 end as _enc_needs_code,
    from (
        select
            *,
            max(_enc_is_old) {{ of_family }} as _enc_has_codes,
            coalesce(max(case when _enc_level <> '' then _enc_old end) {{ of_family }}, -1) as _enc_last_code,
            max(case when _enc_old_pool is not null then _enc_old end) {{ of_family }} as _enc_pool_code,
            max(case when _enc_level <> '' then null
                when _enc_keeps_unseen = 1 and _enc_is_old = 1 or _enc_is_new = 0 then _enc_old else _enc_new
            end) {{ of_family }} as _enc_unseen_code,
        from _enc_both_codes
    ) as codes
),
-- Each level's code from now on. New ones count on from the last, and pass over that of unseen levels.
_enc_codes as (
    select
        *,
        case
            when _enc_level = '' then _enc_unseen_code
            when _enc_has_codes = 0 then _enc_new
            when _enc_needs_code = 0 then coalesce(_enc_old, case when _enc_new_pool is not null
                then _enc_pool_code end)
            when _enc_unseen_code > _enc_last_code and _enc_unseen_code <= _enc_next_code then _enc_next_code + 1
            else _enc_next_code
        end as _enc_code,
    from (
        select
            *,
            _enc_last_code + dense_rank() over (
                partition by _enc_family, _enc_part, _enc_needs_code order by _enc_new asc
            ) as _enc_next_code,
        from _enc_taken_codes
    ) as numbered
),
-- The fitted table, with the codes that are kept. A level that has gone has no training rows.
-- A column that is all NULL now keeps its type.
_enc_fitted as (
    select * from _enc_fresh
    where row_kind not in ('level', 'unseen') or encoding not in (
        {{ dbt_encoders._listed(rows | map('first') | list)[:-1] }}
    )
    union all
    {{ dbt_encoders._stored_columns(plan, layout, {
        'row_kind': "case when _enc_level = '' then 'unseen' else 'level' end",
        'encoding': '_enc_name',
        'signature': "coalesce(case when _enc_is_old = 1 then _enc_old_pool else _enc_new_pool end,\n"
            ~ "    case when _enc_count = 0 then 'gone' end)",
        'section_count': 'nullif(_enc_mark, 0)',
        'partition_key': "nullif(_enc_part, '')",
        'level_key': "nullif(_enc_level, '')",
        'train_rows': '_enc_count',
        'value': "case when _enc_rank < 0 or _enc_level = '' then _enc_code\n"
            ~ '    when _enc_code = _enc_rank then 1 when _enc_values > 0 then 0 end',
    }) }}
    from _enc_codes
    inner join _enc_coded
        on _enc_codes._enc_family = _enc_coded._enc_family
    union all
    {{ dbt_encoders._stored_columns(plan, layout, dict(
        dbt_encoders._header_values(plan, dbt_encoders._section_count(plan)),
        format_version=3, signature='signature', level_key='level_key')) }}
    {{ dbt_encoders._types_beside_previous(plan) }} and _enc_signature is null
),
{% endmacro %}

{#- The header of each column that has codes, beside the previous fit's. -#}
{% macro _types_beside_previous(plan) -%}
    {%- set coded = dict(plan, outputs=plan.outputs | selectattr('recipe.formula.codes') | list) -%}
    {%- set ids = dbt_encoders._key_columns(coded) | map(attribute='id') -%}
    {%- set ids = dbt_encoders._each(dbt_encoders._literal, ids, after=[plan.traits]) -%}
    from _enc_headers
    inner join _enc_previous
        on _enc_headers._enc_name = _enc_previous.encoding
    where _enc_kind = 'column' and row_kind = 'column' and _enc_name in ({{ ids | join(', ') or "''" }})
{%- endmacro %}

{#- _enc_previous_checks. A previous fit that has lost rows, or whose levels are written in another way, would quietly
    give old levels new codes. An empty fit would forget them all, unless they are a list. -#}
{% macro _previous_checks(plan) %}
    {% set traits = plan.traits %}
    {% set remedy = 'Restore it, or start the codes anew with --full-refresh' %}
    {% set checks = dbt_encoders._worded([
        ['_enc_is_unknown = 1', 'the previous fit ' ~ dbt_encoders._unknown_format().text, []],
        ['_enc_first_fit <> _enc_last_fit or _enc_copies > 1', 'the previous fit mixes two fits. ' ~ remedy, []],
        ['_enc_gap <> 0 or _enc_found <> _enc_promised', 'the previous fit has stale or missing rows. ' ~ remedy, []],
    ] + ([] if dbt_encoders._is_list(plan.previous) else [
        ['_enc_found > 0 and (select count(*) from _enc_headers) = 0',
            'the input has no rows, so this fit would forget the previous codes. To mean that, use --full-refresh', []],
    ]), traits) + [dbt_encoders._check(traits, '_enc_changed is not null',
        'the previous codes cannot be kept, since a column has another family of type or spelling now. '
        ~ 'Cast it as before, or start anew with --full-refresh. It is ', [], ['_enc_changed'])] %}
-- Checks: the first problem with the previous fit, which the last `where` raises.
_enc_previous_checks as (
    select {{ dbt_encoders._first_problem(checks, traits) | indent(4) }} as _enc_problem,
    from (
        select
            max(_enc_is_unknown) as _enc_is_unknown, min(_enc_first_fit) as _enc_first_fit,
            max(_enc_last_fit) as _enc_last_fit, max(_enc_copies) as _enc_copies, max(abs(_enc_gap)) as _enc_gap,
            sum(_enc_found) as _enc_found, max(_enc_promised) as _enc_promised,
        from (
            select
                {{ dbt_encoders._select_items(['encoding'], dbt_encoders._identity_facts(), 16) }}
                {{ dbt_encoders._unknown_format().sql }} as _enc_is_unknown,
                count(case when row_kind = 'output' then 1 end) as _enc_copies,
                sum(case row_kind when 'level' then train_rows when 'unseen' then -train_rows end) as _enc_gap,
                count(distinct case when row_kind in ('output', 'level', 'unseen', 'edge') then row_kind end)
                    as _enc_found,
                max(case when row_kind = 'output' then section_count end) as _enc_promised,
            from _enc_previous
            group by 1
        ) as encodings
    ) as totals
    cross join (
        select max(_enc_name) as _enc_changed
        {{ dbt_encoders._types_beside_previous(plan) | indent(4) }}
            and ({{ dbt_encoders._families_differ('_enc_signature', 'signature') }} or _enc_spelling <> level_key)
    ) as types
),
{% endmacro %}
