{% macro generate_yaml(model=none, spec=none) %}
    {% set given = var(spec, none) if spec is string else spec %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('generate_yaml', [
        [model is not string or not model,
            '`model` is {}. Allowed: the name of a model'.format(dbt_encoders._shown(model))],
        [given is none,
            '`spec` is {}. Allowed: a spec, or the name of a var that holds one'.format(dbt_encoders._shown(spec))],
    ])) %}
    {% do print(dbt_encoders._model_yaml(model, dbt_encoders._read_spec(given))) %}
{% endmacro %}
