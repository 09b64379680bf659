{#- Stops dbt with every problem found. -#}
{% macro _refuse(problems) %}
    {% if problems %}
        {% set place = ' in `{}`'.format(model.name) if model is defined and model and model.name is defined else '' %}
        {% do exceptions.raise_compiler_error('dbt_encoders{}:\n  - {}'.format(place, problems | join('\n  - '))) %}
    {% endif %}
{% endmacro %}

{#- A value as the user would write it. -#}
{% macro _shown(value) %}
    {% set text = 'null' if value is none else value | lower if value is boolean else "'{}'".format(value)
        if value is string else value | string %}
    {{ return(text if text | length <= 200 else text[:200] ~ '...') }}
{% endmacro %}

{#- What `step` has for `name`. A row of tables/ may name a case that a step lacks: no other may stand in for it. -#}
{% macro _case(cases, name, step) %}
    {% do dbt_encoders._refuse([] if name in cases else ['{} has no case for {}. Add one there'.format(step, name)]) %}
    {{ return(cases[name]) }}
{% endmacro %}
