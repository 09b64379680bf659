{#- [condition, text, details] for each upgrade step that a table stored under these `signatures` may need. -#}
{% macro _upgrade_problems(signatures) %}
    {% set stored, expected = '_enc_sections._enc_signature', '_enc_expected._enc_signature' %}
    {% set all, problems = signatures | map('last') | join, [] %}
    {% for row in dbt_encoders._upgrade_steps() if row.now in all %}
        {% do problems.append([
            "{} <> {} and {} like '%{}%'\nand {}".format(stored, expected, expected, row.now,
                row.stored.replace('{signature}', stored)),
            'has the signature of an option that has another meaning since 0.2.0. ' ~ row.step ~ '. Or start afresh',
            [],
        ]) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}
