{#- A job's spec. `values` is as YAML reads it, and `texts` has the same shape with each value as it was written.
    An option that accepts the text takes it, so the level NO is not false and the column 2024 is not a number. -#}
{% macro job_spec(values, texts) %}
    {% if values == texts or texts is string %}
        {{ return(values) }}
    {% elif values is mapping %}
        {% set options, forms, spec = dbt_encoders._options(), dbt_encoders._forms(), {} %}
        {% for key, text in texts.items() %}
            {% set row = options.get(key, {}) %}
            {% set allowed = forms.get(row.get('form'), {}).get('allowed') %}
            {% do spec.update({key: text if allowed and not allowed(text, row) else job_spec(values[key], text)}) %}
        {% endfor %}
        {{ return(spec) }}
    {% endif %}
    {% set items = [] %}
    {% for value in values %}
        {% do items.append(job_spec(value, texts[loop.index0])) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}
