{#- A spelling names the type and the settings that a level's text depends on, such as a timestamp's time zone.
    Levels of two tables can match only where their spellings do. -#}

{#- The input's columns whose text is a level, a partition or a counted value. -#}
{% macro _text_columns(plan) %}
    {% set columns, kinds = {}, ['part', 'text', 'packed', 'tokens', 'counted'] %}
    {% set read = plan.inputs.values() | selectattr('kind', 'in', kinds) | map(attribute='columns') | sum(start=[]) %}
    {% for column in plan.outputs | map(attribute='key.columns') | sum(start=[]) + read
        + plan.latest.values() | map(attribute='columns') | sum(start=[]) if 'numbered' not in column.get('rule', {}) %}
        {% do columns.setdefault(column.family, column.get('source', column)) %}
    {% endfor %}
    {{ return(columns.values() | list) }}
{% endmacro %}

{% macro _spelled_columns(plan) %}
    {% set columns = dbt_encoders._text_columns(plan) if 'matches' in plan.verb or plan.matched else [] %}
    {{ return(columns if 'matches' in plan.verb else columns | select('in', plan.matched) | list) }}
{% endmacro %}

{#- Whether a column is split by `tokens: array`. Some engines cannot read an array as they read other types. -#}
{% macro _is_array(plan, column) %}
    {% set split = plan.inputs.values() | selectattr('kind', 'eq', 'tokens') | map(attribute='columns.0') %}
    {{ return(column.family in split | selectattr('rule.split', 'eq', 'array') | map(attribute='family')) }}
{% endmacro %}

{% macro _spelling_name(column) %}
    {{ return('_enc_spelling_' ~ column.label) }}
{% endmacro %}

{#- {name: SQL over the input}. Where levels are served, an ambiguous value counts as another spelling: it stops the
    query, unless the fitted table is older than spellings. -#}
{% macro _spelling_columns(plan) %}
    {% set columns, marked = {}, dbt_encoders._marked_columns(plan) %}
    {% for column in dbt_encoders._spelled_columns(plan) if column.family not in marked %}
        {% set is_array = dbt_encoders._is_array(plan, column) %}
        {% set ambiguity = dbt_encoders._ambiguity(column.sql) if 'fitted' in plan.verb and not is_array else none %}
        {% set sql -%}
    {{ "coalesce({},\n    'array of ' || {})".format(dbt_encoders._array_spelling(column.sql),
        dbt_encoders._element_family(column.sql))
        if is_array else dbt_encoders._spelling(column.sql) }}
            {%- if ambiguity %} || case
        when {{ ambiguity.condition | indent(4) }}
            then {{ dbt_encoders._literal(', with ' ~ ambiguity.cause, plan.traits) }}
        else ''
    end
            {%- endif %}
        {%- endset %}
        {% do columns.update({dbt_encoders._spelling_name(column): sql | replace('\n    ', '\n')}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

{#- {name: aggregate}. On Trino each value has its own time zone, so a column may have several spellings: `a / b`. -#}
{% macro _spelling_facts(plan) %}
    {% set facts, marked = {}, dbt_encoders._marked_columns(plan) %}
    {% for column in dbt_encoders._spelled_columns(plan) if column.family not in marked %}
        {% set name = dbt_encoders._spelling_name(column) %}
        {% do facts.update({name: "min({0})\n    || coalesce(' / ' || nullif(max({0}), min({0})), '')".format(name)}) %}
    {% endfor %}
    {{ return(facts) }}
{% endmacro %}

{#- A column with several spellings has none to hold others to. -#}
{% macro _single_spelling(column) -%}
    case when {{ dbt_encoders._spelling_name(column) }} not like '% / %'
        then {{ dbt_encoders._spelling_name(column) }} end
{%- endmacro %}

{#- Two values with one text would quietly be one level. -#}
{% macro _ambiguity_checks(plan) %}
    {% set checks = [] %}
    {% for column in dbt_encoders._text_columns(plan)
        if 'fitted' not in plan.verb and not dbt_encoders._is_array(plan, column) %}
        {% set ambiguity = dbt_encoders._ambiguity(column.sql) %}
        {% if ambiguity %}
            {% do checks.append(dbt_encoders._check(plan.traits, ambiguity.condition,
                'the column {} holds a value with the same level text as another: {}',
                    [column.name, ambiguity.cause])) %}
        {% endif %}
    {% endfor %}
    {{ return(checks) }}
{% endmacro %}

{#- `sides` are two [words, spelling in SQL]. A side with no spelling agrees with any. -#}
{% macro _spelling_check(traits, column, sides, remedy) %}
    {{ return(dbt_encoders._check(traits, '{} <> {}'.format(sides[0][1], sides[1][1]),
        'the levels of {} are spelled in two ways, so equal values may not match. {}. {} [',
            [column.name, remedy, sides[0][0]],
        [sides[0][1], "'], {} ['".format(sides[1][0]), sides[1][1], "']'"])) }}
{% endmacro %}
