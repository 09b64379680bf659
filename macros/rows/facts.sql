{#- What is true of the input as a whole: one row, or one for each period of a summary. -#}
{% macro _facts(plan) %}
    {% set periods = plan.scope | select('eq', '_enc_period') | list %}
    {% set marked = dbt_encoders._marked_columns(plan) %}
-- Checks: the types of the columns, and what is wrong in any row.
{{ plan.facts }}{{ '_marked' if marked }} as (
    select
        {{ dbt_encoders._listed(periods + ['count(*) as _enc_count']) }}
        {{ 'count(case when {} then 1 end) as _enc_kept,'.format(dbt_encoders._is_kept(plan))
            if dbt_encoders._is_kept(plan) }}
        {% for column in plan.typed %}
            {% if column.family in marked %}
        max({{ marked[column.family].mark }}) as {{ marked[column.family].mark }},
            {% elif dbt_encoders._peeks(plan) %}
                {% set peeked = dbt_encoders._column(column.written, plan.spec, plan.source) %}
        (select {{ dbt_encoders._family('_enc_any') | indent(8) }}
            from (select {{ peeked }} as _enc_any from {{ plan.source }}) as peeked
            where _enc_any is not null limit 1) as {{ column.family }},
            {% else %}
        max({{ column.family }}) as {{ column.family }},
            {% endif %}
        {% endfor %}
        {% for name, sql in dbt_encoders._input_facts(plan).items() %}
        {{ sql | indent(8) }} as {{ name }},
        {% endfor %}
        {% set row_problem = dbt_encoders._first_problem(dbt_encoders._row_checks(plan), plan.traits) %}
        max({{ row_problem | indent(8) }}) as _enc_row_problem,
    from {{ dbt_encoders._all_rows(plan) }}{{ ' as _enc_source' if plan.keeps_columns }}
    {{ dbt_encoders._group_by(periods | length) }}
),
{{ dbt_encoders._facts_from_marks(plan, plan.facts ~ '_marked', marked.values() | list) if marked }}
{% endmacro %}

{#- Any one value tells a column's type, which spares a whole read where a query can stop early. -#}
{% macro _peeks(plan) %}
    {{ return(plan.materializes in ['nothing', 'folds'] and not plan.traits.distributed
        and '_enc_period' not in plan.scope and not plan.latest and not plan.recalled) }}
{% endmacro %}

{#- The columns that the rows hold for the checks alone, {name: SQL over the input}. -#}
{% macro _columns_to_check(plan) %}
    {% set columns, marked = {}, dbt_encoders._marked_columns(plan) %}
    {% for column in marked.values() %}
        {% do columns.update({column.mark: dbt_encoders._type_mark(column.sql) | replace('\n    ', '\n')}) %}
    {% endfor %}
    {% for column in plan.typed if not dbt_encoders._peeks(plan) and column.family not in marked %}
        {% do columns.update({column.family: 'case when {} is not null then {} end'.format(column.sql,
            dbt_encoders._family(column.sql) | replace('\n    ', '\n'))}) %}
    {% endfor %}
    {% do columns.update(dbt_encoders._spelling_columns(plan)) %}
    {% set checks = dbt_encoders._source_checks(plan) if not plan.keeps_columns else [] %}
    {% do columns.update({'_enc_source_problem': dbt_encoders._first_problem(checks, plan.traits)} if checks else {}) %}
    {#- A select needs an item, and so does a list of columns to drop. -#}
    {{ return(columns if plan.inputs or columns else {'_enc_one': '1'}) }}
{% endmacro %}

{#- {name: aggregate} for the spellings, and for what `_whole_checks` reads. -#}
{% macro _input_facts(plan) %}
    {% set facts = dbt_encoders._spelling_facts(plan) %}
    {% for name, inputs in plan.printed.items() %}
        {% do facts.update({'_enc_print_of_' ~ name: dbt_encoders._print_of(plan, inputs)}) %}
    {% endfor %}
    {% for aggregate in ['min', 'max'] if plan.cut and 'stores' in plan.verb %}
        {% do facts.update({'_enc_time_' ~ aggregate: '{}({})'.format(aggregate, plan.cut.time.name)}) %}
    {% endfor %}
    {% for input in plan.inputs.values() %}
        {% if input.kind == 'fold' %}
            {% do facts.update({input.name ~ '_is_single': 'min({0}) = max({0})'.format(input.name)}) %}
            {% do facts.update({input.name ~ '_print': dbt_encoders._fold_print(input)}
                if 'is_read_again' in input else {}) %}
        {% elif input.kind == 'class' %}
            {% set weights = plan.inputs.values() | selectattr('kind', 'eq', 'weight') | list %}
            {% set counts = [input.name ~ ' = 1', weights[0].name ~ ' > 0' if weights] | select | join(' and ') %}
            {% do facts.update({input.name ~ '_matches': 'max(case when {} then 1 else 0 end)'.format(counts)}) %}
        {% elif input.kind == 'unit' or (input.kind == 'bits' and 'attaches' not in plan.verb) %}
            {% do facts.update({input.name: 'min({})'.format(input.name)}) %}
        {% elif input.kind in ['time', 'known'] %}
            {% do facts.update({input.name ~ '_largest': 'max(abs({}))'.format(input.name)}) %}
        {% elif input.kind == 'target' and input.get('is_taken_out') %}
            {% do facts.update({input.name ~ '_dwarfs':
                dbt_encoders._dwarfs('max(abs({}))'.format(input.name),
                    'min(nullif(abs({}), 0))'.format(input.name))}) %}
        {% endif %}
    {% endfor %}
    {{ return(facts) }}
{% endmacro %}

{#- A number that changes with any row's value in these helper columns, but for one chance in 2^26. That leaves a bigint
    room for 1e11 rows. The closing 0 makes DuckDB mix the last column with the others, as it does the rest. -#}
{% macro _print_of(plan, inputs) %}
    {% set texts = [] %}
    {% for input in inputs %}
        {% do texts.append(input.name if input.kind in ['part', 'packed'] else dbt_encoders._pack(input.name)
            if input.kind in ['text', 'tokens']
            else "coalesce(cast({} as {}), '') || '|'".format(input.name, plan.traits.text)) %}
    {% endfor %}
    {% set hash = dbt_encoders._quick_hash(texts | join('\n    || '), inputs | map(attribute='name') | list + ['0']) %}
    {{ return('cast(coalesce(sum(mod({}, 67108864)), 0) as bigint)'.format(hash)) }}
{% endmacro %}

{#- One row, with the first problem that `checks` find in the facts, or NULL. Input with no rows has none.
    `joined` are one-row CTEs that the checks also read. Those in `always` come first, and hold for no rows too. -#}
{% macro _checks(plan, checks, joined=[], always=[]) %}
    {% set checks = always + [['_enc_count = 0', 'null']] + checks if always else checks %}
-- Checks: the first problem with the input, which the last `where` raises.
{{ plan.checks }} as (
    select max({{ dbt_encoders._first_problem(checks, plan.traits) | indent(4) }}) as _enc_problem,
    from {{ plan.facts }}
    {% for table in joined + (['_enc_as_of'] if plan.as_of is not none else []) %}
    cross join {{ table }}
    {% endfor %}
    {% for table in plan.events.values() %}
    cross join {{ table.source }}_types
    {% endfor %}
    {{ 'where _enc_count > 0' if not always }}
),
{% endmacro %}
