{#- What a column is taken for. These kinds reach the model:

    number    as its number, alone
    code      as its number, and by its levels, which tell more
    category  by its levels
    tags, text, date

    `judge` settles three more: an `integer` is a number or a code, a `serial` a number or an id, and a `name` text or
    an id. -#}

{#- The kinds that are left out, each with `why`. One that is `told` comes back under the argument `kinds`. -#}
{% macro _reasons() %}
    {{ return({
        'excluded': {'why': 'is excluded'},
        'row_id': {'why': 'is the id'},
        'group': {'why': 'names the groups, and new rows come from others'},
        'entity': {'why': 'is a key of the events'},
        'known_at': {'why': 'says when the target is known'},
        'outcome': {'why': 'may be another target of the question. Is it known at the cut-off?', 'warns': true,
            'told': true},
        'constant': {'why': 'has one value'},
        'unnamed': {'why': 'has a name that cannot stand in a spec. Rename it', 'warns': true},
        'long': {'why': 'would give outputs whose names are too long here. Rename it', 'warns': true},
        'opaque': {'why': 'is of a type that has no plain value. Select its parts as columns', 'warns': true},
        'unsplit': {'why': 'holds tokens, which this engine cannot split', 'warns': true},
        'id': {'why': 'has another value in every row, as an id does', 'warns': true, 'told': true},
        'forward': {'why': 'only moves forward, so later rows have new levels', 'warns': true, 'told': true},
        'leak': {'why': 'all but gives the target away. Is it known when you predict?', 'warns': true, 'told': true},
        'dropped': {'why': 'is among the least useful, and beyond max_outputs', 'warns': true},
    }) }}
{% endmacro %}

{#- The families that can be taken for each of the argument's `kinds`. -#}
{% macro _families_by_kind() %}
    {% set plain = ['text', 'number', 'boolean', 'date', 'timestamp', 'duration'] %}
    {{ return({
        'number': plain, 'category': plain, 'tags': ['text', 'array'], 'text': ['text'], 'date': ['date', 'timestamp'],
        'id': plain + ['array', 'opaque'],
    }) }}
{% endmacro %}

{#- Gives each column a `kind` from its profile alone. Where that is no longer a number, it loses its `number`. -#}
{% macro _sort_columns(table) %}
    {% set problems, allowed = [], dbt_encoders._families_by_kind() %}
    {% for column in table.columns | rejectattr('kind') | list %}
        {% do problems.append([column.told and column.family and column.family not in allowed[column.told],
            '`kinds` calls {} {}, but it is of the type {}. Cast it first'.format(column.name, column.told,
                column.type)]) %}
        {% set is_category = column.type.lower().startswith('enum') and not column.told %}
        {% do column.pop('number', none) if is_category or column.told not in [none, 'number'] else none %}
        {% set kind = dbt_encoders._kind_of(column, table.rows, 'category' if is_category else column.told) %}
        {% do column.update({'kind': kind, 'first_kind': kind}) %}
    {% endfor %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', problems)) %}
{% endmacro %}

{% macro _kind_of(column, rows, told) %}
    {% if told == 'id' or column.family in ['opaque', 'array'] %}
        {{ return('row_id' if told == 'id' else 'tags' if column.family == 'array' else 'opaque') }}
    {% elif not column.family or column.distinct + (1 if column.present < rows else 0) < 2 %}
        {{ return('constant') }}
    {% elif told or column.family in ['date', 'timestamp', 'duration'] %}
        {{ return(told or ('number' if column.family == 'duration' else 'date')) }}
    {% elif column.family != 'text' or ('number' in column and column[' '] < 1.5
        and (column.number.is_bare or not dbt_encoders._is_small(column))) %}
        {% set number = column.get('number', column) %}
        {% set is_whole = not number.fractions and [-number.low, number.high] | max < 1e19 %}
        {% if is_whole and number.distinct == rows and (number.high - number.low < 3 * rows or number.low > 1e9) %}
            {{ return('serial') }}
        {% endif %}
        {% set repeats = 3 <= column.distinct and column.distinct < 0.8 * column.present %}
        {{ return('integer' if repeats and (is_whole or column.family == 'text') else 'number') }}
    {% endif %}
    {% set mark = dbt_encoders._delimiter_of(column) %}
    {% if mark != ' ' and column[mark] >= 0.3 and column[' '] <= 2 * column[mark] and column.distinct > 8
        and 'number' not in column %}
        {{ return('tags') }}
    {% elif column.distinct < 0.9 * column.present or column.distinct <= 2 %}
        {{ return('category') }}
    {% elif 'number' in column and column[' '] < 1.5 %}
        {{ return('number') }}
    {% endif %}
    {{ return('text' if column[' '] >= 0.5 or column.distinct < rows else 'name') }}
{% endmacro %}

{#- Its levels are few enough to list in a spec, and for a tree to tell apart. -#}
{% macro _is_small(column) %}
    {{ return(column.distinct <= 30 and column.get('length', 0) <= 100) }}
{% endmacro %}

{% macro _delimiter_of(column) %}
    {% for mark in ['|', ';', ','] if column[mark] >= 0.3 %}
        {{ return(mark) }}
    {% endfor %}
    {{ return('|' if column['|'] else ';' if column[';'] else ',' if column[','] else ' ') }}
{% endmacro %}

{#- The ways to cut a column into tokens that are worth a trial: {ending of the name: its rule}. -#}
{% macro _token_rules(column) %}
    {% if column.kind == 'tags' %}
        {{ return({'tag': {'tokens': 'array' if column.family == 'array'
            else {'delimiter': dbt_encoders._delimiter_of(column)}}}) }}
    {% elif column.family != 'text' or column.kind not in ['category', 'text', 'name']
        or (column.kind == 'category' and (column.distinct <= 30 or column.told)) %}
        {{ return({}) }}
    {% endif %}
    {% set has_words, rules = column[' '] >= 0.3, {} %}
    {% set size = 2 if column.length > 12 and not has_words else 3 %}
    {% do rules.update({'word': {'tokens': 'words'}} if has_words else {}) %}
    {% do rules.update({'gram': {'tokens': {'grams': size}}}
        if (column.length >= 4 and column[' '] < 6) or (column.told and not has_words) else {}) %}
    {{ return(rules) }}
{% endmacro %}
