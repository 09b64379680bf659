{#- What clocks in `zone`, or else in UTC, read at a timestamp. A date is the same day in every zone. -#}
{% macro _clock(plan, input) %}
    {% set column, zone = input.columns[0].sql, input.zone %}
    {% set time = dbt_encoders._in_utc(column) %}
    {% set chosen -%}
    case
        when {{ dbt_encoders._family(column) | indent(4) }} = 'date' then 'UTC'
        else '{{ zone }}'
    end
    {%- endset %}
    {{ return(dbt_encoders._in_zone(time, chosen) if zone else time) }}
{% endmacro %}

{% macro _part_text(plan, column) %}
    cast({{ dbt_encoders._date_part(column.rule.part, column.clock) }} as {{ plan.traits.text }})
{% endmacro %}

{#- A level as a number, and -1 for NULL. Stacked keys share the expression, so it must pass over any other text. -#}
{% macro _own_number(level, unpacked) %}
    {% set text = level if unpacked else dbt_encoders._piece(level, 1) %}
    {{ return('coalesce({}, -1)'.format(dbt_encoders._parse_number(text))) }}
{% endmacro %}
