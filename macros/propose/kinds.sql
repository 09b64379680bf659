{#- Each kind of column that gets no encoding, with the reason. -#}
{% macro _reasons() %}
    {{ return({
        'unnamed': 'its name cannot stand in a spec. Rename it',
        'constant': 'it has one value',
        'id': 'it has another value in every row, as an id does',
        'number': 'a number, which a model can use as it is',
        'leak': 'WARNING: it all but gives the target away. Is it known when you predict?',
        'long': 'the names of its outputs would be too long here. Rename it',
        'dropped': 'the least useful, beyond max_outputs',
    }) }}
{% endmacro %}

{#- Gives each column a `kind` from its profile alone. `judge` may change it. -#}
{% macro _sort_columns(table) %}
    {% for column in table.columns if 'kind' not in column %}
        {% do column.update({'kind': dbt_encoders._kind_of(column, table.rows)}) %}
    {% endfor %}
{% endmacro %}

{% macro _kind_of(column, rows) %}
    {% if column.family == 'array' %}
        {{ return('tags') }}
    {% elif not column.family or column.distinct + (1 if column.present < rows else 0) < 2 %}
        {{ return('constant') }}
    {% elif column.family in ['date', 'timestamp'] %}
        {{ return('date') }}
    {% elif column.family != 'text' %}
        {% set is_whole = not column.fractions and [-column.low, column.high] | max < 1e19 %}
        {% if is_whole and column.distinct == rows and (column.high - column.low < 3 * rows or column.low > 1e9) %}
            {{ return('id') }}
        {% endif %}
        {{ return('integer' if is_whole and 4 <= column.distinct and column.distinct < 0.8 * column.present
            else 'number') }}
    {% endif %}
    {% for mark in ['|', ';', ','] if column[mark] >= 0.3 and column[' '] <= 2 * column[mark] and column.distinct > 8 %}
        {% do column.update({'delimiter': mark}) %}
        {{ return('tags') }}
    {% endfor %}
    {% if column.distinct < 0.9 * column.present or column.distinct <= 2 %}
        {{ return('category') }}
    {% endif %}
    {{ return('text' if column[' '] >= 0.5 or column.distinct < rows else 'name') }}
{% endmacro %}

{#- The ways to make levels of a column that are worth a trial: {ending of the name: its rule, or none for the
    column}. -#}
{% macro _trials(column) %}
    {% if column.kind == 'integer' %}
        {{ return({'': none, 'range': {'bins': {'quantiles': [[column.distinct | int // 2, 2] | max, 20] | min}}}) }}
    {% elif column.kind == 'date' %}
        {{ return({'': none} if column.distinct < 0.8 * column.present else {}) }}
    {% elif column.family == 'array' %}
        {{ return({'tag': {'tokens': 'array'}}) }}
    {% elif column.kind not in ['category', 'tags', 'text', 'name'] %}
        {{ return({}) }}
    {% endif %}
    {% set trials = {'': none} if column.distinct < 0.9 * column.present or column.kind == 'category' else {} %}
    {% if column.kind == 'tags' %}
        {% do trials.update({'tag': {'tokens': {'delimiter': column.delimiter}}}) %}
    {% elif column.distinct > 30 or column.kind != 'category' %}
        {% set has_words = column[' '] >= 0.3 %}
        {% set size = 2 if column.length > 12 and not has_words else 3 %}
        {% do trials.update({'word': {'tokens': 'words'}} if has_words else {}) %}
        {% do trials.update({'gram': {'tokens': {'grams': size}}} if column.length >= 4 and column[' '] < 6 else {}) %}
    {% endif %}
    {{ return(trials) }}
{% endmacro %}
