{% macro propose(model=none, target=none, time=none, delay=none, row_id=none, exclude=none, max_outputs=100) %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', [
        [model is not string or not model,
            '`model` is {}. Allowed: the name of a model'.format(dbt_encoders._shown(model))],
    ])) %}
    {% if execute %}
        {% set relation = ref(model) %}
        {% set names = adapter.get_columns_in_relation(relation) | map(attribute='name') | list %}
        {% do dbt_encoders._refuse([] if names else ['propose: {} is not built yet. Run it first'.format(model)]) %}
        {% do print(dbt_encoders._propose(relation, names, target, time, delay, row_id, exclude, max_outputs).yaml) %}
    {% endif %}
{% endmacro %}
