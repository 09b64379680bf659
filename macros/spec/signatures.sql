{#- Stored tables hold these texts and ids, so they must never change. An option at its default is left out: a new
    option then leaves old signatures as they are. -#}

{#- The recipe's options that shape any of `shapes`, as `name=value` pairs. -#}
{% macro _signature(spec, recipe, shapes) %}
    {% set pairs = [] %}
    {% for option, row in spec.tables.options.items()
        if row.shapes in shapes and recipe[option] != row.get('default') %}
        {% set signed, value = spec.tables.forms.get(row.get('form'), {}).get('signed'), recipe[option] %}
        {% set value = dbt_encoders._column_id(value, spec) if signed == 'name' else value %}
        {% do pairs.append('{}={}'.format(option, dbt_encoders._pack_constants(dbt_encoders._as_list(value)) if signed
            else dbt_encoders._value_text(value))) %}
    {% endfor %}
    {{ return(pairs | join(' ')) }}
{% endmacro %}

{% macro _key_signature(columns, partition_by) %}
    {% set pairs = [] %}
    {% for option, named in [['columns', columns], ['partition_by', partition_by]] if named %}
        {% do pairs.append('{}={}'.format(option, dbt_encoders._pack_constants(named | map(attribute='id')))) %}
    {% endfor %}
    {% for column in columns if 'rule' in column %}
        {% do pairs.append('derive={}{}'.format(dbt_encoders._pack_constants([column.id]), column.rule.signature)) %}
    {% endfor %}
    {{ return(pairs | join(' ')) }}
{% endmacro %}

{#- All that decides the levels of the `latest` column with this id. -#}
{% macro _latest_signature(spec, id) %}
    {% set rule, texts = spec.derive[id], [] %}
    {% set table = spec.events[rule.table] %}
    {% for name in spec.partition_by + rule.columns %}
        {% do texts.append(dbt_encoders._column_id(dbt_encoders._name_in_events(spec, rule.table, name), spec)) %}
    {% endfor %}
    {% set settings = dict(table.known, method='history', table=rule.table, time=table.time or spec.time) %}
    {{ return('latest={}{} {}'.format(rule.signature, dbt_encoders._pack_constants(texts),
        dbt_encoders._signature(spec, dbt_encoders._recipe(settings, spec.tables), ['cells']))) }}
{% endmacro %}

{% macro _fitted_signature(spec, recipe) %}
    {{ return(dbt_encoders._signature(spec, recipe, ['cells', 'value'])) }}
{% endmacro %}

{#- A summary checks that a target is binary while it still has the rows. -#}
{% macro _summary_signature(spec, recipe) %}
    {{ return(dbt_encoders._signature(spec, recipe, ['cells'])
        ~ (' binary=true' if 'binary' in recipe.formula and recipe.positive is none else '')) }}
{% endmacro %}

{#- A summary's cells name their key and tally by 60 bits of a signature's md5, which are quick to scan. 0 is none. -#}
{% macro _stored_id(signature) %}
    {{ return(dbt_encoders._from_hex(local_md5(signature)[:15]) if signature else 0) }}
{% endmacro %}
