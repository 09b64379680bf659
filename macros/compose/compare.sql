{#- What `compare` gives: a row for each output. With `max_psi`, the test `stable_values`: those that have moved. -#}
{% macro _compare(relation, spec, reference, max_psi=none, period=none) %}
    {% set traits, names, values, moving, plain = spec.traits, [], [], [], [] %}
    {% set watched = dbt_encoders._watched(spec, period, max_psi is not none) %}
    {% do dbt_encoders._refuse_no_outputs('compare', spec) if not watched %}
    {% set limits = dbt_encoders._psi_limits('stable_values', watched, 0 if max_psi is none else max_psi) %}
    {% for output in watched %}
        {% set column = dbt_encoders._column(output.name, spec) %}
        {% do names.append([loop.index, dbt_encoders._literal(output.name, traits), limits[output.name]]) %}
        {% do values.append(dbt_encoders._number(column) if output.is_kept
            else 'cast({} as {})'.format(column, traits.float)) %}
        {% do moving.extend([loop.index] if output.moves else []) %}
        {% do plain.extend([] if output.is_learned else [loop.index]) %}
    {% endfor %}
    {% set sides = [
        ['_enc_after', relation, "''"],
        ['_enc_before', reference, dbt_encoders._pack_columns([dbt_encoders._column(period, spec)]) if period
            else "'all'"],
    ] %}

with
-- The outputs of the spec.
_enc_names as (
    {{ dbt_encoders._constants(['_enc_key', '_enc_name', '_enc_max_psi'], names, traits) }}
),
{% for name, table, side in sides %}
-- {{ 'The rows to judge' if loop.first else 'The reference' }}.
{{ name }}_source as {{ traits.inline_hint }}(
    select * from {{ table }}
),
{% endfor %}
-- The rows that have each value of each output. NaN counts as NULL. The side of the judged rows is ''.
_enc_values as (
    select
        _enc_key, _enc_side,
        {{ dbt_encoders._number('_enc_float') | indent(4) }} as _enc_value,
        sum(_enc_count) as _enc_count,
    from (
        {% for name, table, side in sides %}
        select
            _enc_names._enc_key,
            cast({{ side | indent(12) }} as {{ traits.text }}) as _enc_side,
            {{ dbt_encoders._pick('_enc_names._enc_key', values) | indent(12) }} as _enc_float,
            count(*) as _enc_count,
        from {{ name }}_source as _enc_source
        cross join _enc_names
        group by 1, 2, 3
        {{ 'union all' if loop.first }}
        {% endfor %}
    ) as stacked
    group by 1, 2, 3
),
{{ dbt_encoders._value_groups(moving, period is not none) }}
{{ dbt_encoders._psi_figures('_enc_groups', {
    '_enc_count': 'max(_enc_after_rows)', '_enc_rest': 'max(_enc_before_rows)',
    '_enc_numbers': 'max(_enc_after_numbers)', '_enc_sum': 'max(_enc_sum)', '_enc_wild': 'max(_enc_wild)',
}, traits, ['_enc_key', '_enc_side']) }}
{{ dbt_encoders._moves(traits) }}
select
    cast(_enc_name as {{ traits.text }}) as encoding,
    {% for column in ['psi', 'null_share', 'reference_null_share', 'mean', 'reference_mean'] %}
    cast({{ column }} as {{ traits.float }}) as {{ column }},
    {% endfor %}
from _enc_names
left join _enc_moves
    on _enc_names._enc_key = _enc_moves._enc_key
{{ 'where ' ~ dbt_encoders._is_above('psi', '_enc_max_psi') if max_psi is not none }}
    {{ dbt_encoders._beyond_the_periods(plain) if period }}
{% endmacro %}

{#- The columns to compare. A test watches all that the model reads, so it takes those of `keep` too.

    moves        a refit moves its values a little, as it does no code and no value that is picked from one row
    is_calendar  it is made from `period` or a part of a date, and so may jump after any number of like periods -#}
{% macro _watched(spec, period, takes_kept) %}
    {% set watched, learned = [], spec.outputs | map(attribute='name') | list %}
    {% for name in (spec.keep if takes_kept else []) if name | lower != (period or '') | lower %}
        {% do watched.append({'name': name, 'is_kept': true, 'is_learned': false, 'moves': false,
            'is_calendar': false}) %}
    {% endfor %}
    {% for output in dbt_encoders._all_outputs(spec) %}
        {% set formula = output.recipe.formula if output.name in learned else {'unlearned': true} %}
        {% set columns = output.get('columns', []) %}
        {% do watched.append({
            'name': output.name, 'is_kept': false, 'is_learned': output.name in learned,
            'moves': 'operation' in output or not ['codes', 'unlearned', 'picked'] | select('in', formula) | list,
            'is_calendar': period and (period | lower in columns | map('lower') | list
                or dbt_encoders._derived_among(spec, columns, ['part'])),
        }) %}
    {% endfor %}
    {{ return(watched) }}
{% endmacro %}

{#- _enc_moves: each output's figures. The psi of its other values counts where they are under a third of the reference,
    and it is beyond chance, which gives n rows a psi of up to 100 / n. Against a longer reference, chance hardly
    gives three values below the floor or above the ceiling either. -#}
{% macro _moves(traits) %}
    {% set of_all, of_others = 'max(case when _enc_key > 0 then {} end)', 'max(case when _enc_key < 0 then {} end)' %}
    {% set judged, of_period = "case when _enc_side = '' then {} end", "case when _enc_side <> '' then {} end" %}
-- Each side's figures. Where most rows share a value, psi is also taken among the other rows, and the larger counts.
_enc_side_figures as (
    select
        *,
        case when 3 * _enc_rest_of_others < _enc_rest and _enc_psi_of_others > _enc_psi
            and (_enc_psi_of_others * least(_enc_others, _enc_rest_of_others) > 100
                or (_enc_wild >= 3 and _enc_rest_of_others >= 3 * _enc_others))
            then _enc_psi_of_others else _enc_psi end as _enc_move,
        _enc_sum / nullif(_enc_numbers, 0) as _enc_mean,
        cast(_enc_count - _enc_numbers as {{ traits.float }}) / _enc_count as _enc_null_share,
    from (
        select
            abs(_enc_key) as _enc_key, _enc_side,
            {% for column in ['_enc_count', '_enc_rest', '_enc_numbers', '_enc_sum'] %}
            {{ of_all.format(column) }} as {{ column }},
            {% endfor %}
            {{ of_all.format('psi') }} as _enc_psi,
            {{ of_others.format('psi') }} as _enc_psi_of_others,
            {{ of_others.format('_enc_count') }} as _enc_others,
            {{ of_others.format('_enc_wild') }} as _enc_wild,
            {{ of_others.format('_enc_rest') }} as _enc_rest_of_others,
        from _enc_figures
        group by 1, 2
    ) as both_parts
),
-- The judged rows beside the reference, and how far its periods are from each other.
_enc_moves as (
    select
        _enc_key,
        max({{ judged.format('_enc_move') }}) as psi,
        max({{ judged.format('_enc_null_share') }}) as null_share,
        max({{ judged.format('_enc_mean') }}) as mean,
        {{ dbt_encoders._ratio_of_sums(of_period.format('_enc_count - _enc_numbers'), of_period.format('_enc_count'),
            traits) | replace(' / ', '\n            / ') }} as reference_null_share,
        {{ dbt_encoders._ratio_of_sums(of_period.format('_enc_sum'), of_period.format('_enc_numbers'), traits)
            | replace(' / ', '\n            / ') }} as reference_mean,
        least(1, max({{ judged.format('40e0 / _enc_count + 40e0 / nullif(_enc_rest, 0)') }})) as _enc_chance,
        2 + 30e0 / power(nullif(count({{ of_period.format('_enc_move') }}), 0) - 1, 2) as _enc_margin,
        max({{ of_period.format('_enc_move') }}) as _enc_high_psi,
        {% for figure in ['mean', 'null_share'] %}
        min({{ of_period.format('_enc_' ~ figure) }}) as _enc_low_{{ figure }},
        max({{ of_period.format('_enc_' ~ figure) }}) as _enc_high_{{ figure }},
        {% endfor %}
    from _enc_side_figures
    group by 1
),
{% endmacro %}

{#- Two samples of n and m like rows pass a psi of 40 / n + 40 / m about once in 10,000 times.
    The margin is wide while few periods have been seen, and none for a single one. psi cannot grow once two tables
    share no group, so the mean and the share of NULLs are held to the periods' too.
    A `plain` column may be a date or a counter, which is new each night. One period holds it to a quarter of its
    mean. -#}
{% macro _beyond_the_periods(plain) -%}
    and psi > _enc_chance
    and not coalesce(
        psi <= _enc_margin * _enc_high_psi
        {% for figure, more in [['mean', ' + 1e-9 * abs(mean)'], ['null_share', ' + 0.1e0']] %}
        and greatest({{ figure }} - _enc_high_{{ figure }}, _enc_low_{{ figure }} - {{ figure }})
            <= _enc_margin * (_enc_high_{{ figure }} - _enc_low_{{ figure }}){{ more }}{{ ',' if loop.last }}
        {% endfor %}
        {% if plain %}
        _enc_margin is null and abs(mean - reference_mean) <= 0.25e0 * abs(reference_mean)
            and _enc_names._enc_key in ({{ dbt_encoders._listed(plain | map('string') | list, 16)[:-1] }}),
        {% endif %}
        false
    )
{%- endmacro %}
