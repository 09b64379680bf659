{#- The lookups, and the last select: every input row once, then its outputs. `checks` are the CTEs that end in
    `_enc_checks`, if any. They stand last, where a reader can skip them. -#}
{% macro _attach(plan, checks) %}
    {% set traits, values, joins = plan.traits, {}, {} %}
{{ dbt_encoders._learned_values(plan, values, joins) }}
{{ dbt_encoders._served_values(plan, values, joins) }}
    {% set found = {'ctes': [], 'joins': [], 'outputs': {}} %}
    {% for source in plan.sources %}
        {% set find = dbt_encoders._find_directly if source.kind == 'rows' else dbt_encoders._find_spread %}
        {% do find(plan, source, plan.lookups | selectattr('source.name', 'eq', source.name) | list, values,
            joins, found) %}
    {% endfor %}
    {% set names = [] %}
    {% for output in plan.results + dbt_encoders._all_outputs(dict(plan.spec, outputs=[])) %}
        {% do names.append(dbt_encoders._identifier(output.get('alias', output.name), traits,
            plan.spec.quote and 'alias' not in output)) %}
    {% endfor %}
    {% set carried = dbt_encoders._select_without('_enc_row', dbt_encoders._added_columns(plan), traits) %}
    {% set has_noise = plan.inputs.values() | selectattr('kind', 'eq', 'row_id') | list %}
{{ found.ctes | join }}
{{ checks }}
    {% set encoded %}
{{ carried.start if plan.keeps_columns else 'select\n    _enc_source.*,' }}
    {% for output in plan.results %}
{{ dbt_encoders._number_items(plan, loop.index0) if plan.spec.numbers }}
        {% set parts = dbt_encoders._only(found.outputs, range(output.first, output.last)).values() | list %}
        {% set value = dbt_encoders._put_together(parts) %}
        {% set value = dbt_encoders._with_noise(plan, output, value) if has_noise and output.recipe.noise else value %}
        {% set type = traits.float if output.type == 'float' else output.type %}
    cast({{ value | indent(4) }} as {{ type }}) as {{ names[loop.index0] }},
    {% endfor %}
{{ dbt_encoders._number_items(plan, plan.results | length) }}
    {% set tables %}
    {{ 'from _enc_rows as _enc_row' if plan.keeps_columns else 'from _enc_source' }}
    {{ dbt_encoders._row_beside_source(plan) if not plan.keeps_columns }}
    {{ found.joins | join('\n    ') }}
    {% endset %}
{{ tables | replace('\n    ', '\n') }}
where {{ dbt_encoders._guard((['_enc_checks'] if checks else []) + dbt_encoders._event_guards(plan)) }}
    {{ dbt_encoders._clash_guard(names, '_enc_source', traits) if names }}
{{ carried.end if plan.keeps_columns }}
    {% endset %}
{{ dbt_encoders._with_combined(plan.spec, encoded) }}
{% endmacro %}

{#- Where `*` cannot drop columns, the helper columns stand beside the input instead of in it. -#}
{% macro _row_beside_source(plan) %}
    {% set helpers, early = dbt_encoders._helper_columns(plan), dbt_encoders._columns_before_bins(plan) %}
    {% set asking = plan.inputs.values() | selectattr('asks') | rejectattr('kind', 'in', dbt_encoders._derived_from())
        | map(attribute='name') | list %}
    {% set early = early | reject('in', [plan.edge_weight]) | list %}
    {{ 'cross join _enc_precision' if dbt_encoders._reads_precision(plan) }}
    {{ dbt_encoders._join_latest(plan) }}
    {% for alias, names in [['_enc_prepared', early], ['_enc_row', asking]] if names %}
    cross join lateral (
        select
            {% for name in names %}
            {{ '_enc_prepared.' ~ name if alias == '_enc_row' and name in early
                else helpers[name] | indent(12) ~ ' as ' ~ name }}{{ ',' if not loop.last }}
            {% endfor %}
        {{ plan.traits.fence }}
    ) as {{ alias }}
    {{ dbt_encoders._join_edges(plan, alias) if not loop.last }}
    {% endfor %}
{% endmacro %}
