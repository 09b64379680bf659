{#- Redshift refuses three things that the other engines take: a column of a subquery that is a bare text literal, to
    which it gives no type, `ln` of a decimal, and a `with` inside a CTE. -#}
{% macro redshift__encoders_finish(sql) %}
    {% set query = dbt_encoders._texts_taken_out(sql, "'(?:[^']|'')*'|" ~ '"(?:[^"]|"")*"') %}
    {% set pieces, texts = query.code.split('\u0001'), [] %}
    {% for text in query.texts %}
        {% set is_column = text[0] == "'" and pieces[loop.index].startswith(' as ')
            and modules.re.search('(^|,|\\bselect|\\bdistinct)\\s+$', pieces[loop.index0]) %}
        {% do texts.append('cast({} as varchar)'.format(text) if is_column else text) %}
    {% endfor %}
    {% set code = modules.re.sub('\\bln[(]', 'ln(cast(1 as double precision) * ', query.code) %}
    {{ return(dbt_encoders._texts_put_back(dbt_encoders._redshift_flat(code), texts)) }}
{% endmacro %}

{#- The code with one `with`. The CTEs of the last inner one move in front of the CTE that held them, under new names,
    and so on until none is left. -#}
{% macro _redshift_flat(code) %}
    {% set parts = modules.re.split('(\\w+ as [(])\\s*with\\b(?=[\\s\u0001]*_enc_)', code) %}
    {% if parts | length == 1 %}
        {{ return(code) }}
    {% endif %}
    {% set before = code[:code[:code | length - parts[-1] | length].rfind(parts[-2])] %}
    {% set inner, names = dbt_encoders._redshift_inner_query(parts[-1]), {} %}
    {% for name in inner.names %}
        {% do names.update({name: '_enc_in{}{}'.format(parts | length // 2, name[4:])}) %}
    {% endfor %}
    {% set moved = '{},\n\n'.format(inner.ctes.strip()) ~ parts[-2] ~ '\n    ' %}
    {% set flat = before ~ dbt_encoders._renamed(moved ~ inner.select, names) ~ inner.rest %}
    {{ return(dbt_encoders._redshift_flat(flat)) }}
{% endmacro %}

{#- What follows an inner `with`, in parts: its `ctes` and their `names`, its `select`, and the `rest` of the code. -#}
{% macro _redshift_inner_query(code) %}
    {% set at = namespace(depth=0, part='ctes') %}
    {% set parts, names = {'ctes': [], 'select': [], 'rest': []}, [] %}
    {% for piece in modules.re.split('([()])', code) %}
        {% set at.depth = at.depth + {'(': 1, ')': -1}.get(piece, 0) %}
        {% if at.depth < 0 %}
            {% set at.part = 'rest' %}
        {% elif at.part == 'ctes' and at.depth == 0 %}
            {% set at.part = 'select' if modules.re.search('\\bselect\\b', piece) else 'ctes' %}
            {% do names.extend(modules.re.findall('(\\w+) as $', piece) if at.part == 'ctes' else []) %}
        {% endif %}
        {% do parts[at.part].append(piece) %}
    {% endfor %}
    {{ return({
        'ctes': parts.ctes | join, 'names': names, 'select': (parts.select | join).lstrip(), 'rest': parts.rest | join,
    }) }}
{% endmacro %}
