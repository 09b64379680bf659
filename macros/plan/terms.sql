{#- A formula as columns of a lookup. A term is {column, stage, sql, parts, constants}: `parts` has the term or measure
    for each {name} in `sql`, and `constants` the SQL for the others. -#}

{% macro _plan_formula(plan, lookup, need, name, template) %}
    {% set only = template[1:-1] %}
    {% if template == '{' ~ only ~ '}' and (only in need.terms or only in plan.tables.measures) %}
        {{ return(dbt_encoders._plan_term(plan, lookup, need, only)) }}
    {% endif %}
    {{ return(dbt_encoders._add_term(plan, lookup, need, name, {'stage': name, 'sql': template})) }}
{% endmacro %}

{#- A term that only a figure reads is not shown in the lookup. -#}
{% macro _plan_term(plan, lookup, need, name, is_shown=true) %}
    {% if name in need.terms %}
        {{ return(dbt_encoders._add_term(plan, lookup, need, name, need.terms[name], is_shown)) }}
    {% endif %}
    {{ return(dbt_encoders._plan_measure(plan, lookup, need, name)) }}
{% endmacro %}

{% macro _add_term(plan, lookup, need, name, row, is_shown=true) %}
    {% set parts, constants = {}, {} %}
    {% set totals = dbt_encoders._plan_totals(plan, lookup, need) if row.stage == 'totals' else none %}
    {% do dbt_encoders._plan_measure(plan, totals, need, 'n' if need.tally.y else 'events' if need.tally.timing else 'train_rows') if totals and not totals.measures %}
    {% set template = row.parts.values() | join if row.stage == 'figure' else row.get('sql', '{is_ranked} {train_rows}') %}
    {#- m comes last, so that the mean which it shares with the prior is named for the prior. -#}
    {% for part in dbt_encoders._placeholders(template) | sort(reverse=true) %}
        {% if part in need.get('constants', {}) or not (part in need.terms or part in plan.tables.measures) %}
            {% do constants.update({part: dbt_encoders._constant(plan, lookup, need, part)}) %}
        {% elif totals %}
            {% do parts.update({part: dbt_encoders._plan_measure(plan, totals, need, part)}) %}
        {% else %}
            {% do parts.update({part: dbt_encoders._plan_term(plan, lookup, need, part, is_shown=row.stage != 'figure')}) %}
        {% endif %}
    {% endfor %}

    {% set id = [row.stage, row.get('sql'), row.get('parts'), row.get('by'), parts.values() | map(attribute='column') | list, constants] | string %}
    {% if id not in lookup.terms %}
        {% set aggregates = {} %}
        {% for part, sql in row.get('parts', {}).items() %}
            {% do aggregates.update({part: {'column': dbt_encoders._new_name(lookup.names, part), 'sql': sql}}) %}
        {% endfor %}
        {% do lookup.terms.update({id: {
            'column': dbt_encoders._new_name(lookup.names, row.get('column', name)) if 'sql' in row or not aggregates else aggregates[name].column,
            'stage': row.stage, 'sql': row.get('sql'), 'by': row.get('by'), 'parts': parts, 'aggregates': aggregates, 'constants': constants,
            'is_shown': false, 'by_fold': parts.values() | selectattr('by_fold') | list != [],
        }}) %}
    {% endif %}
    {% do lookup.terms[id].update({'is_shown': true} if is_shown else {}) %}
    {{ return(lookup.terms[id]) }}
{% endmacro %}

{#- A constant is one of the recipe's numbers, or one of these. -#}
{% macro _constant(plan, lookup, need, name) %}
    {% set recipe = need.recipe %}
    {% if name in need.get('constants', {}) %}
        {{ return(need.constants[name]) }}
    {% elif name == 'float' %}
        {{ return(plan.traits.float) }}
    {% elif name == 'is_ranked' %}
        {{ return('not ' ~ dbt_encoders._has_null('_enc_level', lookup.unpacked) if recipe.nulls == 'keep' else 'true') }}
    {% elif name == 'holds_null' %}
        {{ return(dbt_encoders._has_null('_enc_level', lookup.unpacked)) }}
    {% elif name == 'listed_position' %}
        {% set branches = [] %}
        {% for key in recipe.listed %}
            {% do branches.append('when {} then {}'.format(dbt_encoders._literal(key, plan.traits), loop.index0)) %}
        {% endfor %}
        {{ return('case {}\n    {}\n    else -1\nend'.format(dbt_encoders._pack('_enc_level') if lookup.unpacked else '_enc_level', branches | join('\n    '))) }}
    {% elif name == 'is_named_level' %}
        {% set level = recipe.level[0] if lookup.unpacked else dbt_encoders._pack_constants(recipe.level) %}
        {{ return('_enc_level is null' if level is none else '_enc_level = ' ~ dbt_encoders._literal(level, plan.traits)) }}
    {% endif %}
    {{ return(dbt_encoders._float(recipe[name])) }}
{% endmacro %}

{#- `term` for a row that takes itself out: each measure in it becomes `pieces`, [column of the lookup, the measure whose
    own share is taken from that column or none]. The lookup carries the totals' columns too. -#}
{% macro _plan_without_own(plan, lookup, need, term) %}
    {% if term.stage != 'measure' %}
        {% set parts = {} %}
        {% for name, part in term.parts.items() %}
            {% do parts.update({name: dbt_encoders._plan_without_own(plan, lookup, need, part)}) %}
        {% endfor %}
        {{ return(dict(term, parts=parts)) }}
    {% endif %}

    {% set chain = lookup.totals if term.of_totals else lookup %}
    {% set is_by_size = 'keeps_own' in chain.view %}
    {% set pieces = [[term.column ~ '_others', none], [term.column ~ '_own', term]] if is_by_size else [] %}
    {% set kinds = plan.tables.measures[term.kind].get('parts') if need.tally.y.kind == 'target' else none %}
    {% for kind in kinds or [term.kind] if not is_by_size %}
        {% set measure = dbt_encoders._plan_measure(plan, chain, need, kind) %}
        {% do pieces.append([measure.column, measure]) %}
    {% endfor %}

    {% set carried = [] %}
    {% for column, own in pieces %}
        {% set total = dbt_encoders._add_term(plan, lookup, need, 'total_' ~ column, {'stage': 'totals', 'sql': column}) if term.of_totals else none %}
        {% do carried.append([total.column if total else column, own]) %}
    {% endfor %}
    {{ return({'stage': 'measure', 'pieces': carried}) }}
{% endmacro %}
