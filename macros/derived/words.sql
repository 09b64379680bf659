{#- Words and grams of any script. Engines know different versions of Unicode, so the characters are listed. -#}

{#- The text in lower case, with a space for each run of what separates words. `Σ` and `İ` are lowered here, since
    engines differ on them, and `I` since Java follows its locale. Under `han_apart`, spaces also stand around each
    Han character, and may be doubled. Most texts are ASCII, and need none of this. -#}
{% macro _spaced(text, han_apart) %}
    {% set characters = dbt_encoders._word_characters() %}
    {% set separators = "'[^" ~ characters.word | join("'\n    || '") ~ "]+'" %}
    {% set spaced = dbt_encoders._replace_all("translate({}, 'IİΣς', 'iiσσ')".format(text), separators, ' ') %}
    {% set han = "'([{}])'".format(characters.han) %}
    {% set spaced = dbt_encoders._replace_all(spaced, han, ' $1 ') if han_apart else spaced %}
    {% set ascii_separators = "'[^0-9a-z ]'" if han_apart else "'[^0-9a-z]+'" %}
case
    when {{ dbt_encoders._is_ascii(text) }}
        then {{ dbt_encoders._replace_all('lower({})'.format(text), ascii_separators, ' ') }}
    else {{ dbt_encoders._lower(spaced) | indent(4) }}
end
{% endmacro %}

{% macro _cut_into_words(text, rule) %}
    {{ return({
        'text': dbt_encoders._spaced(text, true) | trim,
        'tokens': dbt_encoders._tokens('_enc_row._enc_spaced', 'pieces', "' '"),
    }) }}
{% endmacro %}

{#- One pass for each of the first n starts closes every n characters with a bar, and drops those left over.
    A `substr` at each position would walk the text from its start every time. -#}
{% macro _cut_into_grams(text, rule) %}
    {% set size, passes = rule['count'], [] %}
    {% set pattern = "'(" ~ '.' * size ~ ')|.' ~ '.?' * (size - 2) ~ "$'" %}
    {% for start in range(1, size + 1) %}
        {% set rest = 'substr(_enc_row._enc_spaced, {})'.format(start) %}
        {% do passes.append(dbt_encoders._replace_all(rest, pattern, '$1|')) %}
    {% endfor %}
    {{ return({
        'text': dbt_encoders._spaced("(' ' || {} || ' ')".format(text), false) | trim,
        'tokens': dbt_encoders._tokens(passes | join('\n        || '), 'pieces', "'|'"),
    }) }}
{% endmacro %}
