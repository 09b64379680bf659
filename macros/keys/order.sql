{#- Sort keys for the levels of a lookup: column by column, NULL last, and the pool after all.
    Texts sort by code point, but bins by their number. Under `by_value` numbers and times sort by value. -#}
{% macro _level_order(lookup, by_value=false) %}
    {% set order = ['case when _enc_level = {} then 1 else 0 end asc'.format(dbt_encoders._pool_level())]
        if lookup.pooling else [] %}
    {% for position in range(1, lookup.width + 1) %}
        {% set text = '_enc_level' if lookup.unpacked else dbt_encoders._unpack('_enc_level', position) %}
        {% set keys = dbt_encoders._value_order(lookup, text) if by_value else [] %}
        {% if position in lookup.bins and not by_value %}
            {% set of_bins = ['_enc_row_key in ({})'.format(lookup.bins[position] | join(', ')) if lookup.is_stacked] %}
            {% do keys.append(dbt_encoders._only_when(of_bins, 'length({})'.format(text)) ~ ' asc') %}
        {% endif %}
        {% do order.append((keys + [dbt_encoders._text_order(text) ~ ' asc']) | join(' nulls last,\n')
            ~ ' nulls last') %}
    {% endfor %}
    {{ return(order) }}
{% endmacro %}

{#- Numbers that one float stands for are told apart by the length of their whole part, and then by their digits. Some
    engines raise on a text that is no time, so other keys, and what a shorter key lacks, are kept from that cast. -#}
{% macro _value_order(lookup, text) %}
    {% set number, is_negative = dbt_encoders._parse_number(text), text ~ " like '-%'" %}
    {% set digits = 'length({})'.format(dbt_encoders._piece("replace({}, '.', '|') || '|'".format(text), 1)) %}
    {% set time = dbt_encoders._only_when([
        '_enc_row_key in ({})'.format(lookup.sorted_keys | unique | join(', ')) if lookup.is_stacked,
        text ~ " <> ''" if lookup.is_stacked,
        number ~ ' is null',
        '_enc_level <> ' ~ dbt_encoders._pool_level(),
    ], text) %}
    {{ return([
        number ~ ' asc',
        dbt_encoders._instant(time) ~ ' asc',
        'case when {} then -1 else 1 end * {} asc'.format(is_negative, digits),
        dbt_encoders._only_when([is_negative], dbt_encoders._text_order(text)) ~ ' desc',
    ]) }}
{% endmacro %}

{#- A level's position from 0, in the order `by`: any of 'count' (most rows first), 'text' and 'value'. Levels that are
    not `is_ranked` come after all the others, so they use up no rank. `count` is the column of rows in `table`. -#}
{% macro _rank(lookup, table, count, by, is_ranked='true') -%}
    {%- set order = ([] if is_ranked == 'true' else ['case when {} then 0 else 1 end asc'.format(is_ranked)])
        + ([count ~ ' desc'] if 'count' in by else [])
        + ([] if by == ['count'] else dbt_encoders._level_order(lookup, 'value' in by)) -%}
{{ 'dense_rank' if by == ['count'] else 'row_number' }}() over (
    {{ 'partition by ' ~ dbt_encoders._of(table, lookup.scope) | join(', ') if lookup.scope }}
    order by
        {{ order | join(',\n') | replace('_enc_row_key', table ~ '._enc_key') | indent(8) }}
) - 1
{%- endmacro %}
