{#- A public macro's whole select, as the engine must be given it. -#}
{% macro _finished(sql) %}
    {{ return(adapter.dispatch('encoders_finish', 'dbt_encoders')(sql)) }}
{% endmacro %}

{% macro default__encoders_finish(sql) %}
    {{ return(sql) }}
{% endmacro %}

{#- A model's config is not complete while dbt parses. -#}
{% macro _is_view() %}
    {{ return(execute and model is defined and model and model.config is defined
        and model.config.materialized in ['view', 'materialized_view']) }}
{% endmacro %}

{#- {code, texts}: the query with a control character in place of each comment, literal and quoted name, and those in
    order. The code can then be changed with no harm to users' text. `quoted` is the engine's pattern for its
    quotes. -#}
{% macro _texts_taken_out(sql, quoted) %}
    {% set pieces = modules.re.split('(?s)(--[^\\n]*|/[*].*?[*]/|' ~ quoted ~ ')', sql) %}
    {% set code, texts = [], [] %}
    {% for pair in pieces | batch(2) %}
        {% do code.append(pair[0] ~ ('' if loop.last else '\u0001')) %}
        {% do texts.extend(pair[1:]) %}
    {% endfor %}
    {{ return({'code': code | join, 'texts': texts}) }}
{% endmacro %}

{% macro _texts_put_back(code, texts) %}
    {% set pieces = [] %}
    {% for piece in code.split('\u0001') %}
        {% do pieces.append(piece if loop.last else piece ~ texts[loop.index0]) %}
    {% endfor %}
    {{ return(pieces | join) }}
{% endmacro %}

{#- The same query with no comments, no needless spaces, and numbers for the package's own names, but for those of
    lookups and those that also stand in quotes. -#}
{% macro _shortened(sql, quoted) %}
    {% set query, names, texts = dbt_encoders._texts_taken_out(sql, quoted), {}, [] %}
    {% for text in query.texts %}
        {% do texts.append('' if text.startswith('--') else text) %}
    {% endfor %}
    {% set kept = modules.re.findall('_enc_\\w+', texts | join | lower) + ['_enc_key', '_enc_level'] %}
    {% for name in modules.re.findall('\\b_enc_\\w+', query.code) if '__' not in name and name not in kept %}
        {% do names.setdefault(name, '_enc{}'.format(names | length)) %}
    {% endfor %}
    {% set code = modules.re.sub('\\s*\\n\\s*', '\n', dbt_encoders._renamed(query.code, names)) %}
    {{ return(dbt_encoders._texts_put_back(modules.re.sub(' ?(,|=|<>|[|][|]) ', '\\1', code), texts)) }}
{% endmacro %}

{#- The code with the package's names changed as `names` says, {old: new}. -#}
{% macro _renamed(code, names) %}
    {% set words = [] %}
    {% for word in modules.re.split('\\b(_enc_\\w+)', code) %}
        {% do words.append(names.get(word, word)) %}
    {% endfor %}
    {{ return(words | join) }}
{% endmacro %}
