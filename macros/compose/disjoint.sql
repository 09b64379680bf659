{#- The keys that stand in both tables, compared by their level text. A NULL is no key. -#}
{% macro _shared_keys(relation, other, names, traits) %}
    {% set columns = [] %}
    {% for name in names %}
        {#- dbt hands over a column with `quote: true` in its quotes. -#}
        {% set is_quoted = name | length > 2 and name[0] == traits.name_quote and name[-1] == traits.name_quote %}
        {% do columns.append(dbt_encoders._column(name[1:-1] if is_quoted else name,
            {'traits': traits, 'quote': is_quoted})) %}
    {% endfor %}

with
{% for name, table in [['_enc_here', relation], ['_enc_other', other]] %}
-- One of the two tables.
{{ name }}_source as (
    select * from {{ table }}
),
-- Its different keys.
{{ name }} as (
    select distinct
        {{ dbt_encoders._hash_key(columns) | indent(4) }} as _enc_level,
    from {{ name }}_source as _enc_source
    where {{ columns | join(' is not null and ') }} is not null
),
{% endfor %}
select {{ dbt_encoders._readable('_enc_here._enc_level') }} as shared_key
from _enc_here
inner join _enc_other
    on _enc_here._enc_level = _enc_other._enc_level
{% endmacro %}
