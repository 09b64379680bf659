{#- The kinds of helper column that only convert one column, each as a macro of that column's SQL. -#}
{% macro _conversions() %}
    {{ return({
        'time': dbt_encoders._time_value, 'time_unit': dbt_encoders._time_unit, 'unit': dbt_encoders._number_unit,
        'target': dbt_encoders._number, 'weight': dbt_encoders._number, 'summed': dbt_encoders._number,
        'binned': dbt_encoders._number,
    }) }}
{% endmacro %}

{#- Each other kind, as a macro of (plan, input) that gives its SQL over the input's own columns. -#}
{% macro _input_kinds() %}
    {{ return({
        'period': dbt_encoders._input_itself,
        'part': dbt_encoders._input_packed,
        'packed': dbt_encoders._input_packed,
        'text': dbt_encoders._input_text,
        'counted': dbt_encoders._input_counted,
        'row_id': dbt_encoders._input_hash_key,
        'fold': dbt_encoders._input_fold,
        'known': dbt_encoders._input_known,
        'asked': dbt_encoders._input_asked,
        'value': dbt_encoders._input_itself,
        'bits': dbt_encoders._input_bits,
        'clock': dbt_encoders._clock,
        'tokens': dbt_encoders._tokens_text,
        'class': dbt_encoders._input_class,
    }) }}
{% endmacro %}

{#- {name: SQL} for the plan's helper columns. -#}
{% macro _helper_columns(plan) %}
    {% set conversions, kinds, helpers = dbt_encoders._conversions(), dbt_encoders._input_kinds(), {} %}
    {% for input in plan.inputs.values() %}
        {% set sql = kinds[input.kind](plan, input) if input.kind in kinds
            else conversions[input.kind](input.columns[0].sql) %}
        {% do helpers.update({input.name: sql | trim | replace('\n    ', '\n')}) %}
    {% endfor %}
    {{ return(helpers) }}
{% endmacro %}

{% macro _input_itself(plan, input) %}
    {{ input.columns[0].sql }}
{% endmacro %}

{% macro _input_packed(plan, input) %}
    {% set texts = dbt_encoders._each(dbt_encoders._level_text, input.columns, before=[plan]) %}
    {{ dbt_encoders._each(dbt_encoders._pack, texts) | join('\n    || ') }}
{% endmacro %}

{% macro _input_text(plan, input) %}
    {{ dbt_encoders._level_text(plan, input.columns[0]) }}
{% endmacro %}

{#- NULL stays NULL. The `|` keeps an engine from ignoring trailing spaces. -#}
{% macro _input_counted(plan, input) %}
    {{ dbt_encoders._text(input.columns[0].sql) }} || '|'
{% endmacro %}

{% macro _input_hash_key(plan, input) %}
    {{ dbt_encoders._hash_key(input.columns | map(attribute='sql') | list) }}
{% endmacro %}

{#- A hashed fold is never NULL. A cluster that does not know so hashes each row once more, to filter before every
    join. -#}
{% macro _input_fold(plan, input) %}
    {% set key = dbt_encoders._input_hash_key(plan, input) | trim %}
    {% if not input.folds %}
    {{ key }}
    {% else %}
        {% set fold = dbt_encoders._hashed_fold('out_of_fold', plan.spec.seed, key, input.folds) %}
    {{ ('coalesce({}, 0)' if plan.traits.distributed else 'cast({} as smallint)').format(fold) }}
    {% endif %}
{% endmacro %}

{#- A row that `where` leaves out is never known. -#}
{% macro _input_known(plan, input) %}
    {% set conditions = [] %}
    {% for filter in input.get('filters', []) %}
        {% set keys = dbt_encoders._each(dbt_encoders._literal, filter['keys'], after=[plan.traits]) %}
        {% do conditions.append('{} in ({})'.format(dbt_encoders._pack_columns([filter.column.sql]),
            keys | join(', '))) if keys %}
        {% for word, bound in filter.bounds %}
            {% do conditions.append('{} {} {}'.format(dbt_encoders._number(filter.column.sql),
                dbt_encoders._bounds()[word], dbt_encoders._float(bound))) %}
        {% endfor %}
    {% endfor %}
    {{ dbt_encoders._only_when(conditions, dbt_encoders._time_value(input.columns[0].sql)) | indent(4) }}
{% endmacro %}

{% macro _input_asked(plan, input) %}
    {{ dbt_encoders._start_of_day(plan, dbt_encoders._time_value(input.columns[0].sql), input.dated) | indent(4) }}
{% endmacro %}

{#- The precision that edges are compared in. Rows to score take that of their fit, if it is the lower. -#}
{% macro _input_bits(plan, input) %}
    {% set own = 'case when {} then 32 else 64 end'.format(dbt_encoders._is_narrow(input.columns[0].sql)) %}
    {{ "case {}_fitted when '32' then 32 when '64' then {} end".format(input.name, own)
        if dbt_encoders._reads_precision(plan) else own }}
{% endmacro %}

{% macro _reads_precision(plan) %}
    {{ return(plan.inputs.values() | selectattr('kind', 'eq', 'bits') | list if 'fitted' in plan.verb else []) }}
{% endmacro %}

{% macro _input_class(plan, input) %}
    {{ dbt_encoders._target_value(input.columns[0].sql, input.positive, plan.traits) }}
{% endmacro %}

{#- NULL where the target is NULL or NaN. -#}
{% macro _target_value(column, positive, traits) -%}
    {%- if positive is none -%}
        {{ dbt_encoders._number(column) }}
    {%- else -%}
    cast(case
        when {{ column }} is null then null
        when {{ dbt_encoders._text(column) | indent(4) }}
            || '|' = {{ dbt_encoders._literal(positive ~ '|', traits) }} then 1
        when {{ dbt_encoders._family(column) | indent(4) }} <> 'number' then 0
        when {{ dbt_encoders._number(column) | indent(4) }} is not null then 0
    end as {{ traits.float }})
    {%- endif -%}
{%- endmacro %}

{#- Every time is a float, so that one arithmetic serves dates, timestamps and numbers on every engine. -#}
{% macro _time_value(column, temporal="'date', 'timestamp'") -%}
    case
        when {{ dbt_encoders._family(column) | indent(4) }}
            in ({{ temporal }}) then {{ dbt_encoders._instant(column) | indent(8) }}
        else {{ dbt_encoders._number(column) | indent(4) }}
    end
{%- endmacro %}

{#- What a time since is divided by: a second in microseconds, or 1 for a numeric time. -#}
{% macro _time_unit(column) -%}
    case
        when {{ dbt_encoders._family(column) | indent(4) }} = 'number' then 1
        else 1000000
    end
{%- endmacro %}
