{#- The one place where users' text enters SQL. -#}

{% macro _is_plain(name) %}
    {{ return(modules.re.fullmatch('[A-Za-z_][A-Za-z0-9_]*', name) is not none) }}
{% endmacro %}

{% macro _identifier(name, traits, quote=false) %}
    {% if not quote and not traits.always_quote and dbt_encoders._is_plain(name) %}
        {{ return(name) }}
    {% endif %}
    {% if name.splitlines() != [name] %}
        {% do dbt_encoders._refuse([
            'the name {} holds a line break. Rename the column in a model or CTE first'.format(name | tojson)]) %}
    {% elif dbt_encoders._would_be_filled(name) %}
        {% do dbt_encoders._refuse(['dbt 2 misreads the braces in the name ' ~ name ~ '. Rename the column first']) %}
    {% endif %}
    {% set name = name.replace('\\', '\\\\') if '\\' in traits.escaped_name_quote else name %}
    {{ return('{0}{1}{0}'.format(traits.name_quote, name.replace(traits.name_quote, traits.escaped_name_quote))) }}
{% endmacro %}

{#- A name without the quotes that a user put around it, the engine's or standard ones. None if it has none. -#}
{% macro _unquoted(name, traits) %}
    {% for mark, escaped in [[traits.name_quote, traits.escaped_name_quote], ['"', '""']] %}
        {% if name | length > 2 and name[0] == mark and name[-1] == mark
            and mark not in name[1:-1].replace(escaped, '') %}
            {{ return(name[1:-1].replace(escaped, mark)) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{#- Names for an expression that has no table to qualify them. Bare, a keyword would fail, and `user` would be read as a
    function. So a plain name is quoted in the case that the engine gives a bare one. -#}
{% macro _identifiers(names, traits, quote=false) %}
    {% set identifiers = [] %}
    {% for name in dbt_encoders._quoted_if(quote, names, traits) %}
        {% set unquoted = dbt_encoders._unquoted(name, traits) %}
        {% set is_function = modules.re.fullmatch(
            '(session_|system_)?user|current_[a-z]+|localtime(stamp)?|null|true|false', name | lower) is not none %}
        {% if unquoted or not dbt_encoders._is_plain(name) %}
            {% do identifiers.append(dbt_encoders._identifier(unquoted or name, traits, true)) %}
        {% else %}
            {#- Postgres has always been given `User` as it is written. -#}
            {% set stored = name | upper if traits.bare_case == 'upper' else name | lower
                if traits.bare_case == 'lower' and not is_function else name %}
            {% do identifiers.append(dbt_encoders._identifier(stored, traits,
                is_function or traits.bare_case is not none)) %}
        {% endif %}
    {% endfor %}
    {{ return(identifiers) }}
{% endmacro %}

{#- Under `quote`, each name as if the user had put it in quotes. -#}
{% macro _quoted_if(quote, names, traits) %}
    {{ return(dbt_encoders._each(dbt_encoders._identifier, names, after=[traits, true]) if quote else names) }}
{% endmacro %}

{#- An input column. Qualified, so that a name such as `user` is never read as a keyword. -#}
{% macro _column(name, spec, table='_enc_source') %}
    {{ return(table ~ '.' ~ dbt_encoders._identifier(name, spec.traits, spec.quote)) }}
{% endmacro %}

{#- Characters that an engine or its driver may read as code (\, $, controls), and those that Jinja takes for line
    breaks, are spelled by their numbers. So is the brace that opens `{}` or `{name}`, which dbt 2 would fill. -#}
{% macro _literal(text, traits) %}
    {% set pieces = [] %}
    {% set apostrophe = "'" if traits.escaped_apostrophe is none else '' %}
    {% set spelled = '([\\x00-\\x1f\\x85\\u2028\\u2029\\\\$' ~ apostrophe ~ ']|[{](?=[a-z0-9_]*[}]))' %}
    {% for piece in modules.re.split(spelled, text) %}
        {% if loop.index is even %}
            {% do pieces.append(dbt_encoders._spelled_character(piece)) %}
        {% elif piece or not text %}
            {% do pieces.append("'{}'".format(piece.replace("'", traits.escaped_apostrophe or ''))) %}
        {% endif %}
    {% endfor %}
    {{ return(pieces[0] if pieces | length == 1 else '({})'.format(pieces | join(' || '))) }}
{% endmacro %}

{#- Redshift gives a bare text literal in a subquery no type, and then cannot compare it. -#}
{% macro _typed(sql, traits) %}
    {{ return('cast({} as {})'.format(sql, traits.text)
        if modules.re.fullmatch("'([^']|'')*'", sql | string | trim) else sql) }}
{% endmacro %}

{% macro _spelled_character(character) %}
    {% set utf8 = (character | urlencode).replace('%', '') %}
    {% set code_point = {'C285': 133, 'E280A8': 8232, 'E280A9': 8233}.get(utf8) or dbt_encoders._from_hex(utf8) %}
    {{ return(dbt_encoders._character(code_point, utf8)) }}
{% endmacro %}

{#- With an exponent, so that no engine takes it for a short decimal. -#}
{% macro _float(number) %}
    {% set text = dbt_encoders._number_text(number) %}
    {{ return(text if 'e' in text else text ~ 'e0') }}
{% endmacro %}
