{#- _enc_stored_checks: one row, with the first problem of a stored table or NULL. A section is a header row, or all the
    rows of one look-up. Each section accounts for every training row of its period exactly once, so a row that is
    doubled or lost shows in its sum. The headers say how many sections there are. The sections of a column of tokens
    account for its pairs of row and token instead. Their `section_count` names that column. Rows whose `section_count`
    is -1 stand outside these sums. `table` is {name, kind, remedy, doubled, periods, sections, uncounted, facts}: the
    last four are the columns that name a period and a section, the condition that a row lacks a count, and further
    aggregates for each section. Only a value in some column can give a section of a summary several cells, so such a
    period must name a column's type. -#}
{% macro _stored_checks(plan, table, signature_of) %}
    {% set traits, periods = plan.traits, table.periods %}
    {% set signatures = dbt_encoders._signatures(plan, signature_of) %}
    {% set groups = periods + ['row_kind', 'encoding'] + table.sections %}
    {% set is_summed = 'coalesce(_enc_promised, 0) <> -1' %}
-- Checks: each section of the {{ table.kind }} table.
_enc_sections as (
    select
        {{ dbt_encoders._select_items(groups, table.facts) }}
        count(*) as _enc_entries,
        sum(train_rows) as _enc_count,
        max(signature) as _enc_signature,
        max(section_count) as _enc_promised,
        {{ dbt_encoders._unknown_format().sql }} as _enc_is_unknown,
        count(case when {{ table.uncounted }} then 1 end) as _enc_uncounted,
    from {{ table.name }}
    {{ dbt_encoders._group_by(groups | length) }}
),
-- Checks: the sections of each period, which must agree.
_enc_periods as (
    select
        {{ dbt_encoders._listed(periods) }}
        max(_enc_is_unknown) as _enc_is_unknown,
        max(case when row_kind = 'output' then _enc_entries end) as _enc_copies,
        count(case when row_kind <> 'column' and {{ is_summed }} then 1 end) as _enc_found,
        count(case
            when _enc_uncounted > 0 or row_kind is null then 1
            when row_kind in ('output', 'column') and (_enc_signature is null or _enc_promised is null) then 1
        end) as _enc_blanks,
        count(case when _enc_count <> _enc_largest and {{ is_summed }} then 1 end) as _enc_uneven,
        {% if periods %}
        count(case when row_kind = 'column' then 1 end) = 0 and max(_enc_entries) > 1 as _enc_is_untyped,
        {% else %}
        min(_enc_first_fit) as _enc_first_fit,
        max(_enc_last_fit) as _enc_last_fit,
        max(case when row_kind = 'engine' then _enc_signature end) as _enc_engine,
        {% endif %}
    from (
        select
            *,
            max(_enc_count) over (partition by {{ 'period, ' if periods -}}
                case when row_kind not in ('output', 'column') then _enc_promised end) as _enc_largest,
        from _enc_sections
    ) as sections
    {{ dbt_encoders._group_by(periods | length) }}
),
-- Checks: the signature that each output of the spec must have.
_enc_expected as (
    {{ dbt_encoders._constants(['_enc_name', '_enc_signature'], signatures, traits) }}
),
    {% set place = ["' (period '", 'coalesce(cast(_enc_periods.period as {}), {})'.format(traits.text, "'NULL'"), "')'"]
        if periods else [] %}
    {% set checks = [] %}
    {% for condition, text, details in [
        ['_enc_periods._enc_is_unknown = 1', dbt_encoders._unknown_format().text, []],
        ['_enc_copies > 1', 'holds a key twice: ' ~ table.doubled, []],
    ] + ([] if periods else dbt_encoders._identity_problems('_enc_periods.')) + [
        ['_enc_sections.encoding is null', 'lacks an output of the spec: it is empty, or was made with another spec',
            ["'. Missing: '", '_enc_name']],
        ['_enc_blanks > 0', 'has a NULL in place of a signature or a count', []],
    ] + dbt_encoders._upgrade_problems(signatures) + [
        ['_enc_sections._enc_signature <> _enc_expected._enc_signature',
            'has another signature: it was made with other options',
            ["'. For '", '_enc_name', "' it has ['", '_enc_sections._enc_signature', "'] and the spec has ['",
                '_enc_expected._enc_signature', "']'"]],
        ['_enc_uneven > 0 or _enc_sections._enc_promised <> _enc_found' ~ (' or _enc_is_untyped' if periods else ''),
            'holds a key twice, or has stale or missing rows', []],
    ] %}
        {% do checks.append(dbt_encoders._check(traits, condition, '{}. {}', [text, table.remedy], details + place)) %}
    {% endfor %}
    {% set problem = dbt_encoders._first_problem(checks, traits) %}
-- Checks: the first problem with the {{ table.kind }} table.
_enc_stored_checks as (
    select
        'the {{ table.kind }} table ' || max({{ problem | indent(8) }}) as _enc_stored_problem,
        {{ 'max(_enc_engine) as _enc_engine,' if not periods }}
    from _enc_periods
    cross join _enc_expected
    left join _enc_sections
        on _enc_sections.row_kind = 'output'
        and _enc_expected._enc_name = _enc_sections.encoding
        {% for column in periods %}
        and _enc_periods.{{ column }} = _enc_sections.{{ column }}
        {% endfor %}
),
{% endmacro %}

{% macro _stored_check() %}
    {{ return(['_enc_stored_problem is not null', '_enc_stored_problem']) }}
{% endmacro %}

{#- A column's family of type must be the `other` one. Format 1 called an array text. -#}
{% macro _families_differ(family, other) %}
    {{ return("replace({}, 'array', 'text') <> replace({}, 'array', 'text')".format(family, other)) }}
{% endmacro %}
