{#- A check is [condition, message], both in SQL: where the condition holds, the message names the problem.
    Each {} in `text` is filled with one of `names`, and each of `values` is SQL text to append. -#}
{% macro _check(traits, condition, text, names=[], values=[]) %}
    {% set lines = modules.re.findall('(?s).{1,96}(?: |$)|[^ ]+ ?', text.format(*names)) %}
    {% set pieces = dbt_encoders._each(dbt_encoders._literal, lines, after=[traits]) %}
    {{ return([condition, dbt_encoders._chained(pieces + values, '||', 18)]) }}
{% endmacro %}

{#- The message of the first check that finds a problem, or NULL. -#}
{% macro _first_problem(checks, traits) -%}
    {%- if checks -%}
case
    {% for condition, message in checks %}
        {% if (condition ~ message) | length < 96 and '\n' not in condition ~ message %}
    when {{ condition }} then {{ message }}
        {% else %}
    when {{ condition | indent(8) }}
        then {{ message | indent(8) }}
        {% endif %}
    {% endfor %}
end
    {%- else -%}
        cast(null as {{ traits.text }})
    {%- endif -%}
{%- endmacro %}

{#- True where the text `problem` is NULL. Otherwise it fails the query with that text. -#}
{% macro _raises(problem) %}
    {{ return(dbt_encoders._passes("'dbt_encoders: ' || " ~ problem)) }}
{% endmacro %}

{#- Fails the query where one of these one-row CTEs holds a problem. In `where`, so that no engine can prune it. -#}
{% macro _guard(names=['_enc_checks']) %}
    {% set start = '(select {}\n        from '.format(dbt_encoders._raises('_enc_problem')) %}
    {{ return(start ~ names | join(')\n    and ' ~ start) ~ ')' if names else 'true') }}
{% endmacro %}

{#- `value`, or an error in a row where the check finds its problem. -#}
{% macro _guarded(value, check, traits) -%}
case
    when {{ dbt_encoders._raises(dbt_encoders._first_problem([check], traits)) | indent(4) }}
        then {{ value | indent(8) }}
end
{%- endmacro %}

{#- An engine that renames a duplicate column would hide a clash between a new name and a column of `table`.
    Naming it without a table, beside one row that also has it, makes the clash an error. -#}
{% macro _clash_guard(names, table, traits) -%}
    {%- if traits.renames_duplicates -%}
-- Never false. It is here so that an output with the name of an input column is an error, and is not renamed.
    and not exists (select 1 from {{ table }}
        cross join (select {{ dbt_encoders._listed(('null as ' ~ names | join('\nnull as ')).split('\n'), 27)[:-1] }})
            as dbt_encoders_output_is_already_an_input_column
        where false and coalesce({{ dbt_encoders._listed(names, 33)[:-1] }}) is null)
    {%- endif -%}
{%- endmacro %}
