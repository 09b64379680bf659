{#- A formula as columns of a lookup. A term is {column, stage, sql, parts, constants}: `parts` has the term or measure
    for each {name} in `sql`, and `constants` the others. `sql` is a row's of the tables. -#}

{% macro _plan_formula(plan, lookup, need, name, template) %}
    {% set only = template[1:-1] %}
    {% if template == '{' ~ only ~ '}' and (only in need.terms or only in plan.tables.measures) %}
        {{ return(dbt_encoders._plan_term(plan, lookup, need, only)) }}
    {% endif %}
    {% set column = dbt_encoders._value_column(lookup, need) if name == 'value' else name %}
    {{ return(dbt_encoders._add_term(plan, lookup, need, name, {'stage': name, 'sql': template, 'column': column})) }}
{% endmacro %}

{#- A value is named for its output. Where all keys share the lookup, that is the end of the name, after the key. -#}
{% macro _value_column(lookup, need) %}
    {% set name, key = need.output.name, need.output.columns | join('__') ~ '_' %}
    {% set name = name[key | length:] if lookup.is_stacked and name.startswith(key) else name %}
    {% set label = dbt_encoders._label(modules.re.sub('_encoded$', '', name), 48) %}
    {{ return(('' if modules.re.match('[a-z]', label) else 'of_') ~ label ~ '_value') }}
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
    {% do dbt_encoders._plan_measure(plan, totals, need,
        'n' if need.tally.y else 'events' if need.tally.timing else 'train_rows') if totals and not totals.measures %}
    {% set template = row.parts.values() | join if row.stage == 'figure'
        else row.get('sql', '{is_ranked} {train_rows}') %}
    {#- m comes last, so that the mean which it shares with the prior is named for the prior. -#}
    {% for part in dbt_encoders._placeholders(template) | sort(reverse=true) %}
        {% if part in need.get('constants', {}) or not (part in need.terms or part in plan.tables.measures) %}
            {% do constants.update({part: dbt_encoders._constant(lookup, need, part)}) %}
        {% elif totals %}
            {% do parts.update({part: dbt_encoders._plan_measure(plan, totals, need, part)}) %}
        {% else %}
            {% do parts.update({part: dbt_encoders._plan_term(plan, lookup, need, part,
                is_shown=row.stage != 'figure')}) %}
        {% endif %}
    {% endfor %}

    {% set id = [row.stage, row.get('sql'), row.get('parts'), row.get('by'),
        parts.values() | map(attribute='column') | list, constants] | string %}
    {% if id not in lookup.terms %}
        {% set aggregates = {} %}
        {% for part, sql in row.get('parts', {}).items() %}
            {% do aggregates.update({part: {'column': dbt_encoders._new_name(lookup.names, part), 'sql': sql}}) %}
        {% endfor %}
        {% do lookup.terms.update({id: {
            'column': dbt_encoders._new_name(lookup.names, row.get('column', name)) if 'sql' in row or not aggregates
                else aggregates[name].column,
            'stage': row.stage, 'sql': row.get('sql'), 'by': row.get('by'), 'parts': parts, 'aggregates': aggregates,
                'constants': constants,
            'is_shown': false, 'by_fold': parts.values() | selectattr('by_fold') | list != [],
        }}) %}
    {% endif %}
    {% do lookup.terms[id].update({'is_shown': true} if is_shown else {}) %}
    {{ return(lookup.terms[id]) }}
{% endmacro %}

{#- A constant is one of the recipe's numbers, or has a macro in `_constant_sql`, which is given its `value`. -#}
{% macro _constant(lookup, need, name) %}
    {% set recipe, name = need.recipe, need.get('constants', {}).get(name, name) %}
    {% set value = {
        'given_prior': recipe.prior, 'is_ranked': recipe.nulls == 'keep',
        'listed_position': recipe.listed, 'is_named_level': recipe.level,
    }.get(name, recipe.get(name)) %}
    {% set is_number = value is number and value is not boolean %}
    {{ return({'name': 'number' if is_number else name, 'value': value, 'unpacked': lookup.unpacked}) }}
{% endmacro %}

{#- `term` for a row that takes itself out: each measure in it becomes `pieces`, [column of the lookup, the measure
    whose own share is taken from that column or none]. The lookup carries the totals' columns too. -#}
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
        {% set total = dbt_encoders._add_term(plan, lookup, need, 'total_' ~ column, {'stage': 'totals', 'sql': column})
            if term.of_totals else none %}
        {% do carried.append([total.column if total else column, own]) %}
    {% endfor %}
    {{ return({'stage': 'measure', 'pieces': carried}) }}
{% endmacro %}
