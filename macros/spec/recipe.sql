{#- How one output's value is made: every option's value or default, and
    formula   its row in `_statistics`
    holdout   what its training rows may not see
    format    the oldest format of stored table that can hold it
    settings  what the user wrote
    id        equal for recipes that give equal values -#}
{% macro _recipe(settings, tables) %}
    {% set method = tables.methods[settings.method] %}
    {% set values = {'smoothing_rule': none, 'is_temporal': none, 'names_boolean': false, 'never_in': [],
        'filters': []} %}
    {% for option, row in tables.options.items() if row.shapes in ['cells', 'value', 'training'] %}
        {% do values.update({option: row.get('default')}) %}
    {% endfor %}

    {% set chosen = dict(values, **dbt_encoders._read_settings(settings, tables)) %}
    {% set formula = dbt_encoders._formula(tables.statistics[method.statistics], chosen) %}
    {% set kept, formats = dict(method.get('defaults', {}), **formula.get('defaults', {})),
        [method.get('format', 1), formula.get('format', 1)] %}
    {% for option in settings %}
        {% do kept.update(tables.options[option].get('defaults', {})) %}
        {% do formats.append(tables.options[option].get('format', 1)) %}
    {% endfor %}
    {% do kept.update(settings) %}
    {% for option in formula.get('ignores', []) if option in kept %}
        {% do kept.pop(option) %}
    {% endfor %}
    {% do values.update(dbt_encoders._read_settings(kept, tables)) %}
    {% do values.update({'delay_unit': 'microseconds' if values.delay and values.is_temporal else none}) %}
    {{ return(dict(values, id=values | string, formula=formula, holdout=method.holdout, format=formats | max,
        settings=settings)) }}
{% endmacro %}

{% macro _read_settings(settings, tables) %}
    {% set values = {} %}
    {% for option, value in settings.items() if tables.options[option].shapes in ['cells', 'value', 'training'] %}
        {% set form = tables.forms.get(tables.options[option].get('form'), {}) %}
        {% do values.update(form.read(option, value) if 'read' in form else {option: value}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}

{% macro _formula(rows, values) %}
    {% for row in rows %}
        {% set misfits = [] %}
        {% for option, wanted in row.when.items()
            if ((values[option] is none) if wanted == 'set' else values[option] != wanted) %}
            {% do misfits.append(option) %}
        {% endfor %}
        {% if not misfits %}
            {{ return(row) }}
        {% endif %}
    {% endfor %}
    {% do dbt_encoders._refuse(['tables/ has no statistic or no description for these options of ' ~ values.method]) %}
{% endmacro %}
