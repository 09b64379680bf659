{#- Templates end every select item and every CTE with a comma, and leave blank lines where Jinja stood.
    This mends both. It cannot touch a user's text, since no literal or name holds a line break. -#}
{% macro _tidy(sql) %}
    {% set sql = modules.re.sub('[ \n]*\n', '\n', sql).strip() %}
    {% set sql = modules.re.sub(',(\n *from )', '\\1', sql) %}
    {% set sql = modules.re.sub('\n\\),\n((?:--.*\n)?select)', '\n)\n\n\\1', sql) %}
    {{ return(sql.replace('\n),\n', '\n),\n\n')) }}
{% endmacro %}

{#- A public macro's whole select, from its template's text. -#}
{% macro _query(sql) %}
    {{ return(dbt_encoders._finished(dbt_encoders._tidy(sql))) }}
{% endmacro %}

{#- The same as the body of a CTE. -#}
{% macro _nested(sql) %}
    {{ return(dbt_encoders._tidy(sql) | indent(4)) }}
{% endmacro %}

{#- Short items, as many to a line as fit. -#}
{% macro _listed(items, indent=8, end=',') %}
    {% set pattern = '.{1,' ~ (118 - indent) ~ '}\u0001|[^\u0001]+\u0001' %}
    {% set lines = modules.re.findall(pattern, items | join(end ~ '\u0001') ~ end ~ '\u0001') if items else [] %}
    {{ return((lines | join('\n' ~ ' ' * indent)).replace('\u0001\n', '\n').replace('\u0001', ' ').rstrip()) }}
{% endmacro %}

{#- The same with an operator between them, which begins each further line. -#}
{% macro _chained(items, operator, indent) %}
    {% set lines = dbt_encoders._listed(items, indent, ' ' ~ operator)[:-1 - operator | length] %}
    {{ return(lines.replace(' ' ~ operator ~ '\n' ~ ' ' * indent, '\n' ~ operator ~ ' ')) }}
{% endmacro %}

{#- Each of `names` as a column of `table`. -#}
{% macro _of(table, names) %}
    {{ return((table ~ '.' ~ names | join('\n' ~ table ~ '.')).split('\n') if names else []) }}
{% endmacro %}

{% macro _named(sql, name) %}
    {{ return(sql if sql.split('.')[-1] == name else '{} as {}'.format(sql, name)) }}
{% endmacro %}

{% macro _group_by(count) %}
    {{ return('group by ' ~ range(1, count + 1) | join(', ') if count else '') }}
{% endmacro %}

{#- `value` where all the conditions hold, and NULL elsewhere. -#}
{% macro _only_when(conditions, value) %}
    {% set condition = conditions | select | unique | join(' and ') %}
    {% if not condition %}
        {{ return(value) }}
    {% elif (condition ~ value) | length > 70 %}
        {{ return('case\n    when {}\n        then {}\nend'.format(conditions | select | unique
            | join('\n        and '), value)) }}
    {% endif %}
    {{ return('case when {} then {} end'.format(condition, value)) }}
{% endmacro %}

{#- Joins `table` where each column of it equals its value in `on`, {column: SQL}. With none, to all of its rows.
    `nullable` says that NULL is a level. `alias` is for a subquery. -#}
{% macro _left_join(table, on, nullable=false, alias=none) %}
    {% set joined = '{} as {}'.format(table, alias) if alias else table %}
    {% if not on %}
        {{ return('cross join ' ~ joined) }}
    {% endif %}
    {% set values = dbt_encoders._join_keys(on.values() | list) if on | length > 1 else on.values() | list %}
    {% set equalities = [] %}
    {% for column in on %}
        {% set equals = 'is not distinct from' if nullable and column == '_enc_level' else '=' %}
        {% do equalities.append('{} {} {}.{}'.format(values[loop.index0], equals, alias or table, column)) %}
    {% endfor %}
    {{ return('left join {}\n        on {}'.format(joined, equalities | join('\n        and '))) }}
{% endmacro %}

{#- The `on` of a join on the columns that `table` shares with the joined one. -#}
{% macro _shared(table, columns) %}
    {{ return(dict(zip(columns, dbt_encoders._of(table, columns)))) }}
{% endmacro %}

{#- A select that begins with `table`'s columns less `dropped`: its `start`, and what must follow its last clause. -#}
{% macro _select_without(table, dropped, traits) %}
    {% set without = '* {} ({})'.format(traits.star_except, dbt_encoders._listed(dropped, 24)[:-1]) %}
    {% set start = 'select {}\nfrom (\nselect\n    {}.*,'.format(without, table) if traits.star_except_alone
        else 'select\n    {}.{},'.format(table, without) %}
    {{ return({'start': start, 'end': ') as _enc_wide' if traits.star_except_alone else ''}) }}
{% endmacro %}

{#- A select of constants: `rows` are lists of SQL. -#}
{% macro _constants(columns, rows, traits) -%}
    {%- set lines = [] -%}
    {%- for row in rows -%}
        {#- The first row names the columns and gives them their types. -#}
        {%- set items, is_named = [], not traits.has_values and loop.first -%}
        {%- for value in row if is_named -%}
            {%- do items.append('{} as {}'.format(dbt_encoders._typed(value, traits), columns[loop.index0])) -%}
        {%- endfor -%}
        {%- do lines.append((items or row) | join(', ')) -%}
    {%- endfor -%}
    {%- if traits.has_values -%}
    select * from (values
        ({{ lines | join('),\n        (') }})
    ) as _enc_constants ({{ columns | join(', ') }})
    {%- elif traits.has_structs -%}
    select * from unnest([
        struct({{ lines | join('),\n        ' ~ ('(' if columns | length > 1 else 'struct(')) }})
    ])
    {%- else -%}
    select {{ lines | join('\n    union all select ') }}
    {%- endif -%}
{%- endmacro %}

{#- A subquery with a row for each of `numbers`, on one line. -#}
{% macro _numbers(column, numbers, traits) %}
    {% set sql = modules.re.sub('\\s+', ' ', dbt_encoders._constants([column], numbers | batch(1), traits)) %}
    {{ return('({})'.format(modules.re.sub('(?<=\\() | (?=\\))', '', sql))) }}
{% endmacro %}

{#- The value at a position, counted from `first`. With a join to constants, this turns columns into rows. -#}
{% macro _pick(position, values, first=1) %}
    {% if values | length == 1 %}
        {{ return(values[0]) }}
    {% endif %}
    {% set branches = [] %}
    {% for value in values %}
        {% do branches.append('when {} then {}'.format(loop.index0 + first, value)) %}
    {% endfor %}
    {% if branches | map('length') | sum < 90 %}
        {{ return('case {} {} end'.format(position, branches | join(' '))) }}
    {% endif %}
    {{ return('case {}\n    {}\nend'.format(position, branches | join('\n') | indent(4))) }}
{% endmacro %}

{#- A user's name as part of a CTE's name or a comment. Only letters, digits and `_` are left, so it cannot break
    out. -#}
{% macro _label(name, length=24) %}
    {{ return(modules.re.sub('[^a-z0-9_]', '_', name | lower)[:length]) }}
{% endmacro %}

{#- The items of a select: `plain` ones, then the `named`, {column: SQL}. Short ones share lines. -#}
{% macro _select_items(plain, named, indent=8) %}
    {% set items, runs, lines = plain | list, [[]], [] %}
    {% for column, sql in named.items() %}
        {% do items.append(sql if sql in [column, 'cell.' ~ column] else '{} as {}'.format(sql, column)) %}
    {% endfor %}
    {% for item in items %}
        {% do runs[-1].append(item) if item | length <= 50 and '\n' not in item else runs.extend([[item], []]) %}
    {% endfor %}
    {% for run in runs if run %}
        {% do lines.append(dbt_encoders._listed(run, indent) if run | length > 1
            else (run[0] ~ ',').replace('\n', '\n' ~ ' ' * indent)) %}
    {% endfor %}
    {{ return(lines | join('\n' ~ ' ' * indent)) }}
{% endmacro %}
