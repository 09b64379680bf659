{#- A `latest` column where no events are passed: the row's own, or else what the fit stored for the row's key. -#}

{#- The CTEs that read the fitted table, and then the input as `plan.source`. -#}
{% macro _recalled_source(plan, relation) %}
    {% set given = '_enc_input' if plan.traits.star_except else plan.source %}
    {% for each in plan.recalled.values() %}
        {% set own = 'encoding = ' ~ dbt_encoders._literal(each.column.id, plan.traits) %}
-- {{ each.column.label }}: each key's latest level when the fit was made
{{ each.name }}_stored as (
    select level_key as {{ each.name }}_key, max(signature) as {{ each.name }}_level
    from _enc_fitted
    where {{ dbt_encoders._broad_filter("row_kind = 'latest' and " ~ own) }}
    group by 1
),
-- Checks: how those were stored.
{{ each.name }}_rule as (
    select
        {% for name, column in {'signature': 'signature', 'types': 'level_key', 'count': 'value', 'seen': 'known_time'}
            .items() %}
        max(case when row_kind = 'latest_rule' then {{ column }} end) as {{ each.name }}_{{ name }},
        {% endfor %}
        count(case when row_kind = 'latest' then 1 end) as {{ each.name }}_found,
    from _enc_fitted
    where {{ own }}
),
    {% endfor %}
-- The input, under one name.
{{ given }} as {{ plan.traits.inline_hint }}(
    select * from {{ relation }}
),
    {% if plan.traits.star_except %}
-- The same, with its latest levels. Where it lacks a column, the name finds a mark.
{{ plan.source }} as {{ plan.traits.inline_hint }}(
    select
        _enc_given.*,
        {{ dbt_encoders._recalled_items(plan) }},
    from (
        {{ dbt_encoders._maybe_held(given, dbt_encoders._recalled_optional(plan)).select | indent(8) }}
    ) as _enc_given
    {{ dbt_encoders._join_recalled(plan) }}
),
    {% endif %}
{% endmacro %}

{#- The same levels, for an engine that must hold them beside the input. -#}
{% macro _recalled_beside(plan) %}
    {% if plan.recalled and not plan.traits.star_except %}
    {{ dbt_encoders._maybe_held(plan.source, dbt_encoders._recalled_optional(plan)).joins | indent(4) }}
    {{ dbt_encoders._join_recalled(plan) }}
    cross join lateral (
        select
        {{ dbt_encoders._recalled_items(plan) }}
    ) as _enc_recalled
    {% endif %}
{% endmacro %}

{#- {alias: name} for each column that the input may lack. -#}
{% macro _recalled_optional(plan) %}
    {% set optional = {} %}
    {% for column in plan.maybe_held.values() %}
        {% do optional.update({column.alias: dbt_encoders._identifiers(
            [column.name], plan.traits, plan.spec.quote)[0]}) %}
    {% endfor %}
    {{ return(optional) }}
{% endmacro %}

{#- The columns that `_recalled_source` adds to the input. -#}
{% macro _recalled_columns(plan) %}
    {% set columns = plan.recalled.values() | map(attribute='column') | list %}
    {{ return(dbt_encoders._recalled_optional(plan) | list + columns | map(attribute='sql') | list
        + columns | map(attribute='text') | list) }}
{% endmacro %}

{% macro _join_recalled(plan) %}
    {% for each in plan.recalled.values() %}
    cross join {{ each.name }}_rule
    left join {{ each.name }}_stored
        on {{ dbt_encoders._pack_columns(each.key | map(attribute='alias')) | indent(8) }} = {{ each.name }}_key
    {% endfor %}
{% endmacro %}

{% macro _is_absent(column) %}
    {{ return('coalesce({} = {}, false)'.format(dbt_encoders._text(column.alias), dbt_encoders._absent_mark())) }}
{% endmacro %}

{#- For each: the row's own value, whose type is checked like any other, and the text of its level. -#}
{% macro _recalled_items(plan) %}
    {% set items = [] %}
    {% for each in plan.recalled.values() %}
        {% set is_absent = dbt_encoders._is_absent(each.own) %}
        {% set problem = dbt_encoders._first_problem(dbt_encoders._recalled_checks(plan, each), plan.traits) %}
        {% do items.extend([
            'case when not {} then {} end as {}'.format(is_absent, each.own.alias, each.column.sql),
            'case\n    when not {}\n        then {}\n    when {}\n        then {}\nend as {}'.format(
                is_absent, dbt_encoders._text(each.own.alias), dbt_encoders._raises(problem) | indent(4),
                dbt_encoders._unpack(each.name ~ '_level', 1), each.column.text),
        ]) %}
    {% endfor %}
    {{ return(items | join(',\n') | indent(8)) }}
{% endmacro %}

{% macro _recalled_checks(plan, each) %}
    {% set name, found = each.column.name, [] %}
    {% for column in each.key %}
        {% set stored = "nullif({}, '~n')".format(dbt_encoders._piece(each.name ~ '_types', 2 * loop.index - 1)) %}
        {% set spelled = dbt_encoders._unpack(each.name ~ '_types', 2 * loop.index) %}
        {% do found.extend([
            [dbt_encoders._is_absent(column), 'the rows hold neither {} nor {}, by which the fit finds it. Add one',
                [name, column.name]],
            ['{} is not null and ({} <> {}\nor {} <> {})'.format(column.alias, dbt_encoders._family(column.alias),
                stored, dbt_encoders._spelling(column.alias), spelled),
                'the column {} has another family of type or spelling than in the events, so its {} cannot be found. '
                'Cast it', [column.name, name]],
        ]) %}
    {% endfor %}
    {% do found.extend([
        ["coalesce({}_signature, '') <> {}".format(each.name, dbt_encoders._literal(each.signature, plan.traits)),
            'the fitted table holds no latest {0} of this spec. Fit again, pass `events`, or give the rows that column',
            [name]],
        ['{0}_count <> {0}_found'.format(each.name),
            'the fitted table holds a key twice, or has missing rows, among those of {}. Fit again', [name]],
    ]) %}
    {% do found.append(['{} <= {}_seen'.format(dbt_encoders._time_or_iso(each.time.alias), each.name),
        'transform was given a row whose time {} is not later than the events that gave the fit its {}, '
        'so it would see its own future: a leak (code: before_fit). Pass `events`. '
        'If you mean it, pass allow_leak=true',
        [each.time.name, name]]) if plan.get('guards_leaks') %}
    {{ return(dbt_encoders._worded(found, plan.traits)) }}
{% endmacro %}

{% macro _time_or_iso(column) %}
    {{ return('coalesce({}, {})'.format(dbt_encoders._time_value(column), dbt_encoders._only_when(
        [dbt_encoders._text(column) ~ " like '____-__-__%'"], dbt_encoders._instant(column)))) }}
{% endmacro %}
