{% macro propose(model=none, target=none, time=none, delay=none, row_id=none, exclude=none, max_outputs=none,
    group_by=none, kinds=none) %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', [
        [model is not string or not model,
            '`model` is {}. Allowed: the name of a model'.format(dbt_encoders._shown(model))],
    ])) %}
    {% if execute %}
        {% set relation, known = ref(model), {} %}
        {% for column in adapter.get_columns_in_relation(relation) %}
            {% do known.update({column.name: {'type': column.data_type}}) %}
        {% endfor %}
        {% do dbt_encoders._refuse([] if known else ['propose: {} is not built yet. Run it first'.format(model)]) %}
        {% set found = dbt_encoders._propose(relation, known, {
            'target': target, 'time': time, 'delay': delay, 'row_id': row_id, 'exclude': exclude,
            'max_outputs': max_outputs, 'group_by': group_by, 'kinds': kinds,
        }) %}
        {% do dbt_encoders._read_spec(found.spec) %}
        {% do print(found.yaml) %}
    {% endif %}
{% endmacro %}
