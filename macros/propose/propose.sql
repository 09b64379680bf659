{#- A spec for the table `relation`, whose columns are `names`. Returns the `spec`, the same as `yaml` with its reasons,
    and the columns that are `leaks` or `ids`. `numbered` says that the caller gives rows without an id their
    position. -#}
{% macro _propose(relation, names, target, time=none, delay=none, row_id=none, exclude=none, max_outputs=100,
    numbered=false) %}
    {% set table = dbt_encoders._read_table(relation, names, {
        'target': target, 'time': time, 'delay': delay, 'row_id': row_id, 'exclude': exclude,
            'max_outputs': max_outputs,
    }) %}
    {% do dbt_encoders._profile(table) %}
    {% do dbt_encoders._read_target(table) %}
    {% do dbt_encoders._sort_columns(table) %}
    {% do dbt_encoders._judge(table) %}
    {% set items = dbt_encoders._within_limits(table, dbt_encoders._chosen_items(table)) %}
    {% set written = dbt_encoders._written_spec(table, items, numbered) %}
    {% do dbt_encoders._read_spec(dict({'row_id': '_enc_position'}, **written.spec)) %}
    {{ return(dict(written,
        leaks=table.columns | selectattr('kind', 'eq', 'leak') | map(attribute='name') | list,
        ids=table.columns | selectattr('kind', 'eq', 'id') | map(attribute='name') | list,
    )) }}
{% endmacro %}

{#- The arguments, checked, with each name as the table spells it. `columns` are those that may become features. -#}
{% macro _read_table(relation, names, given) %}
    {% set traits, arguments = dbt_encoders._traits(), {} %}
    {% for name, value in given.items() if name == 'target' or value not in [none, []] %}
        {% do arguments.update({name: value}) %}
    {% endfor %}
    {% do dbt_encoders._check_arguments('propose', arguments) %}
    {% set found, problems = {}, [] %}
    {% for argument in ['target', 'time', 'row_id', 'exclude'] %}
        {% do found.update({argument: []}) %}
        {% for wanted in dbt_encoders._as_list(arguments.get(argument)) %}
            {% set matches = [wanted] if wanted in names else [] %}
            {% for name in names if wanted not in names and name | lower == wanted | lower %}
                {% do matches.append(name) %}
            {% endfor %}
            {% do found[argument].extend(matches[:1]) %}
            {% do problems.extend([] if matches
                else ['propose: `{}` is {}, but the table has no such column. It has {}'.format(
                argument, dbt_encoders._shown(wanted), names[:30] | join(', '))]) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_encoders._refuse(problems + dbt_encoders._problems_found('propose', [
        [names | length > 2000, 'the table has {} columns. Allowed: at most 2,000'.format(names | length)],
        ['delay' in arguments and not found.time, '`delay` needs `time`'],
    ])) %}

    {% set table = dict(given, relation=relation, names=names, traits=traits, columns=[], quote=false,
        row_id=found.row_id, excluded=found.exclude) %}
    {% for name in names %}
        {% set bare = {'lower': name | lower, 'upper': name | upper}.get(traits.bare_case, name) %}
        {% do table.update({'quote': true} if bare != name and dbt_encoders._is_plain(name) else {}) %}
        {% if name not in found.values() | sum(start=[]) %}
            {% set is_usable = not dbt_encoders._form_column(name, {}) and name.splitlines() == [name]
                and not name.lower().startswith('_enc_') and not dbt_encoders._would_be_filled(name) %}
            {% do table.columns.append({'name': name} if is_usable else {'name': name, 'kind': 'unnamed'}) %}
        {% endif %}
    {% endfor %}
    {{ return(dict(table, target={'name': found.target[0]}, time={'name': found.time[0]} if found.time else none)) }}
{% endmacro %}

{#- The table's own column. -#}
{% macro _own(table, column) %}
    {{ return(dbt_encoders._column(column.name, {'traits': table.traits, 'quote': true})) }}
{% endmacro %}

{#- Puts the results of `figures`, each [a dict, its key, an aggregate over `source`], in those dicts. Engines limit
    the items of a select, and clusters spend a stage on each `distinct`. -#}
{% macro _ask(table, figures, source, ctes='') %}
    {% for batch in figures | batch(60 if table.traits.distributed and not ctes else 900) %}
        {% set sql %}
with
{{ ctes }}
_enc_asked as {{ table.traits.inline_hint }}(
    select * from {{ source }}
),
select
    {% for holder, key, aggregate in batch %}
    {{ aggregate | indent(4) }} as _enc_figure{{ loop.index }},
    {% endfor %}
from _enc_asked as _enc_source
        {% endset %}
        {% set row = run_query(dbt_encoders._finished(dbt_encoders._tidy(sql))).rows[0] %}
        {% for holder, key, aggregate in batch %}
            {% set value = row[loop.index0] %}
            {% do holder.update({key: value if value is none or key == 'family' else value | float}) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
