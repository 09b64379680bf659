{% macro propose(model=none, target=none, time=none, delay=none, row_id=none, exclude=none, max_outputs=none,
    group_by=none, kinds=none, events=none) %}
    {% do dbt_encoders._refuse(dbt_encoders._problems_found('propose', [
        [model is not string or not model,
            '`model` is {}. Allowed: the name of a model'.format(dbt_encoders._shown(model))],
        [events is not none and events is not mapping,
            '`events` is ' ~ dbt_encoders._shown(events) ~ '. Allowed: a mapping like {orders: {model: stg_orders}}'],
    ])) %}
    {% if execute %}
        {% set rows, sources, options = dbt_encoders._built_model(model), {}, {} %}
        {% for name, given in (events or {}).items() %}
            {% set own = dict(given) if given is mapping else given %}
            {% do sources.update({
                name: dbt_encoders._built_model(own.pop('model', name) if own is mapping else name)}) %}
            {% do options.update({name: own}) %}
        {% endfor %}
        {% set found = dbt_encoders._propose(rows.relation, rows.known, {
            'target': target, 'time': time, 'delay': delay, 'row_id': row_id, 'exclude': exclude,
            'max_outputs': max_outputs, 'group_by': group_by, 'kinds': kinds, 'events': options,
        }, sources=sources) %}
        {% do dbt_encoders._read_spec(found.spec) %}
        {% do print(found.yaml) %}
    {% endif %}
{% endmacro %}

{% macro _built_model(name) %}
    {% set relation, known = ref(name), {} %}
    {% for column in adapter.get_columns_in_relation(relation) %}
        {% do known.update({column.name: {'type': column.data_type}}) %}
    {% endfor %}
    {% do dbt_encoders._refuse([] if known else ['propose: {} is not built yet. Run it first'.format(name)]) %}
    {{ return({'relation': relation, 'known': known}) }}
{% endmacro %}
