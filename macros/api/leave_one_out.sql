{% macro leave_one_out(column, target, quote=false) %}
    {% do dbt_encoders._check_arguments('leave_one_out',
        {'column': column | default(none), 'target': target | default(none), 'quote': quote}) %}
    {% do dbt_encoders._refuse_one_batch('leave_one_out', none, none) %}
    {% set traits = dbt_encoders._traits() %}
    {% set names = dbt_encoders._quoted_if(quote, [target] + dbt_encoders._as_list(column), traits) %}
    {% for name in names[1:] if (dbt_encoders._unquoted(name, traits) or name)
        | lower == (dbt_encoders._unquoted(names[0], traits) or names[0]) | lower %}
        {% do dbt_encoders._refuse([
            'leave_one_out: `column` holds the target `{}`. A target used as a feature leaks: remove it there'.format(
                target)]) %}
    {% endfor %}
    {{ return(dbt_encoders._tidy(dbt_encoders._leave_one_out_window(names[1:], names[0], traits))) }}
{% endmacro %}
