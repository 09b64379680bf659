{#- Standard SQL where there is one, and a refusal where a guess could give a wrong number. -#}

{% macro _no_dialect(name) %}
    {% do dbt_encoders._refuse([
        'the adapter `{0}` is not supported: it has no macro `{0}__encoders_{1}`. Define the dialect macros in your '
        'project, as the package\'s docs/engines.md describes'.format(adapter.type(), name)
    ]) %}
{% endmacro %}

{% macro default__encoders_traits() %}{{ dbt_encoders._no_dialect('traits') }}{% endmacro %}

{% macro default__encoders_family(column) %}{{ dbt_encoders._no_dialect('family') }}{% endmacro %}

{% macro default__encoders_text(column) %}{{ dbt_encoders._no_dialect('text') }}{% endmacro %}

{% macro default__encoders_number(column) %}{{ dbt_encoders._no_dialect('number') }}{% endmacro %}

{% macro default__encoders_instant(column) %}{{ dbt_encoders._no_dialect('instant') }}{% endmacro %}

{% macro default__encoders_hash(text, start) %}{{ dbt_encoders._no_dialect('hash') }}{% endmacro %}

{% macro default__encoders_hash_mod(text, divisor) %}
    mod({{ dbt_encoders._hash(text) }}, {{ divisor }})
{% endmacro %}

{#- A cast alone would take NaN, and on some engines 1_000, +-1, 5f or hex digits. -#}
{% macro default__encoders_parse_number(text) %}
    case when translate(lower({{ text }}), '0123456789.e+-', '') in ('', 'inf', 'infinity')
        and {{ text }} not like '+-%'
        then try_cast({{ text }} as {{ dbt_encoders._traits().float }}) end
{% endmacro %}

{% macro default__encoders_spelling(column) %}
    cast(null as {{ dbt_encoders._traits().text }})
{% endmacro %}

{% macro default__encoders_ambiguity(column) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__encoders_hash_texts(column) %}
    {{ return([]) }}
{% endmacro %}

{% macro default__encoders_repeats(column) %}
    {{ return({}) }}
{% endmacro %}

{% macro default__encoders_exact(text) %}
    {{ text }}
{% endmacro %}

{% macro default__encoders_character(code_point, utf8) %}
    chr({{ code_point }})
{% endmacro %}

{#- The failed cast quotes the text. An optimizer could answer `is null` without the cast, and give no rows. -#}
{% macro default__encoders_passes(problem) %}
    coalesce(cast({{ problem }} as integer), 1) = 1
{% endmacro %}

{% macro default__encoders_text_order(text) %}
    {{ text }}
{% endmacro %}

{% macro default__encoders_piece(text, position) %}
    split_part({{ text }}, '|', {{ position }})
{% endmacro %}

{% macro default__encoders_broad_filter(condition) %}
    {{ condition }}
{% endmacro %}

{% macro default__encoders_join_keys(keys) %}
    {{ return(keys) }}
{% endmacro %}

{% macro default__encoders_quantiles(value, fractions) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__encoders_unnest(texts) %}
    {% set join -%}
    cross join (
        select 1 as _enc_position
        {% for text in texts[1:] %}
        union all
        select {{ loop.index + 1 }}
        {% endfor %}
    ) as _enc_stack
    {%- endset %}
    {% set text %}case _enc_stack._enc_position{% for text in texts %}
            when {{ loop.index }} then {{ text }}{% endfor %}
        end{% endset %}
    {{ return({'join': join, 'position': '_enc_stack._enc_position', 'text': text}) }}
{% endmacro %}

{#- For the engines that have standard arrays. -#}
{% macro _unnest_with_ordinality(texts) %}
    {% set join -%}
    cross join unnest(array[
        {{ texts | join(',\n        ') }}
    ]) with ordinality as _enc_stack (_enc_text, _enc_position)
    {%- endset %}
    {{ return({'join': join, 'position': '_enc_stack._enc_position', 'text': '_enc_stack._enc_text'}) }}
{% endmacro %}

{#- A time zone's name, with one name for UTC. -#}
{% macro _zone_name(zone) -%}
    case when {{ zone }} in ('Etc/UTC', 'GMT', 'Etc/GMT', 'Z', '+00:00') then 'UTC' else {{ zone }} end
{%- endmacro %}

{% macro default__encoders_is_narrow(column) %}
    false
{% endmacro %}
