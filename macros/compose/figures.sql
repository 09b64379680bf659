{#- _enc_figures: one row for each output of the spec. `rows` has each output's {column: aggregate over `table`}. -#}
{% macro _figures_by_output(table, spec, rows) %}
    {% set aggregates, names = {}, [] %}
    {% for row in rows %}
        {% do names.append([loop.index, dbt_encoders._literal(spec.outputs[loop.index0].name, spec.traits)]) %}
        {% for sql in row.values() %}
            {% do aggregates.setdefault(sql, '_enc_figure{}'.format(aggregates | length + 1)) %}
        {% endfor %}
    {% endfor %}
-- Every figure, in one row.
_enc_aggregates as (
    select
        count(*) as _enc_count,
        {% for sql, name in aggregates.items() %}
        cast({{ sql }} as {{ spec.traits.float }}) as {{ name }},
        {% endfor %}
    from {{ table }} as _enc_source
),
-- The outputs of the spec.
_enc_names as (
    {{ dbt_encoders._constants(['_enc_position', '_enc_name'], names, spec.traits) }}
),
-- The same figures, with a row for each output.
_enc_figures as (
    select
        cast(_enc_name as {{ spec.traits.text }}) as encoding,
        {% for column in rows[0] %}
            {% set values = [] %}
            {% for row in rows %}
                {% do values.append(aggregates[row[column]]) %}
            {% endfor %}
        {{ dbt_encoders._pick('_enc_position', values) | indent(8) }} as {{ column }},
        {% endfor %}
    from _enc_aggregates
    cross join _enc_names
    where _enc_count > 0
),
{% endmacro %}
