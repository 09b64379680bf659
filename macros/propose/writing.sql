{#- The `spec` that the items make, and the same as `yaml`, with a comment on each choice and each column left out. -#}
{% macro _written_spec(table, items, warnings, numbered) %}
    {% set choices, remarks = dbt_encoders._choices(table), dbt_encoders._remarks(table, warnings) %}
    {% set spec = dict({'target': table.target.name}, **table.outcome) %}
    {% do spec.update({'time': table.time.name} if table.time else {}) %}
    {% do spec.update({'quote': true} if table.quote else {}) %}
    {% set needs_id = not numbered and not table.groups
        and 'out_of_fold' in items | map(attribute='entry') | map(attribute='method') | list %}
    {% set row_id, note = dbt_encoders._proposed_id(table, needs_id) %}
    {% do spec.update({'row_id': row_id[0] if row_id | length == 1 else row_id} if row_id else {}) %}
    {% set kept = table.columns + ([table.time] if table.time else []) %}
    {% do spec.update({'keep': kept | selectattr('is_kept') | map(attribute='name') | list}) %}
    {% do dbt_encoders._refuse([] if items or spec.keep or table.events else [
        (['propose: no column of the table is of use to a model'] + remarks[:30]) | join('\n      ')
    ]) %}

    {% set lines, derive = [], {} %}
    {% for key, value in spec.items() %}
        {% do lines.append('{}: {}'.format(key, dbt_encoders._yaml(value)) ~ (note if key == 'row_id' else '')) %}
    {% endfor %}
    {% for item in items %}
        {% do derive.update(item.derive) %}
    {% endfor %}
    {% set of_events = dbt_encoders._written_groups(table, table.event_groups) %}
    {% do dbt_encoders._add_mapping(spec, lines, 'events', of_events.events) %}
    {% do dbt_encoders._add_mapping(spec, lines, 'derive', dict(derive, **of_events.derive)) %}
    {% do spec.update({'encoders': []}) %}
    {% do lines.append('encoders:' if items or of_events.entries else 'encoders: []') %}
    {% for choice in choices %}
        {% set entries = {} %}
        {% for item in items if item.choice == choice %}
            {% do entries.setdefault(item.entry | string, []).append(item) %}
        {% endfor %}
        {% do lines.extend(['  # ' ~ choices[choice].why] if entries else []) %}
        {% for group in entries.values() %}
            {% do spec.encoders.append(dict(group[0].entry, columns=group | map(attribute='key') | list)) %}
            {% do lines.extend(dbt_encoders._entry_lines(spec.encoders[-1], group)) %}
        {% endfor %}
    {% endfor %}
    {% do spec.encoders.extend(of_events.entries) %}
    {% do lines.extend(of_events.lines) %}
    {% do dbt_encoders._add_mapping(spec, lines, 'combine', of_events.combine) %}
    {% do lines.extend(dbt_encoders._filled('# {}', remarks)) %}
    {{ return({'spec': spec, 'yaml': lines | join('\n')}) }}
{% endmacro %}

{% macro _add_mapping(spec, lines, key, mapping) %}
    {% do spec.update({key: mapping} if mapping else {}) %}
    {% do lines.extend([key ~ ':'] if mapping else []) %}
    {% for name, value in mapping.items() %}
        {% do lines.append('  ' ~ dbt_encoders._yaml(name) ~ ': ' ~ dbt_encoders._yaml(value)) %}
    {% endfor %}
{% endmacro %}

{#- The columns of `row_id`, and a comment on them. -#}
{% macro _proposed_id(table, is_needed) %}
    {% set ids = [] %}
    {% for column in table.columns if column.get('distinct') == table.rows
        and (column.kind in ['row_id', 'id'] or (column.kind == 'number' and column.first_kind == 'serial')) %}
        {% do ids.append(column.name) %}
    {% endfor %}
    {% if table.row_id or ids or not is_needed %}
        {{ return([table.row_id or ids[:1], '']) }}
    {% endif %}
    {% set whole = table.columns | selectattr('distinct') | selectattr('present', 'eq', table.rows)
        | rejectattr('kind', 'in', ['leak', 'constant']) | sort(attribute='distinct', reverse=true) %}
    {% do dbt_encoders._refuse([] if whole | length > 1 else [
        'propose: the folds need `row_id`, and no column tells the rows apart. Add one to the model, and name it']) %}
    {{ return([whole[:6] | map(attribute='name') | list,
        '  # no column is an id, so these choose the folds. An id would be better']) }}
{% endmacro %}

{#- One line, unless its keys have notes. -#}
{% macro _entry_lines(entry, items) %}
    {% if not items[0].note %}
        {{ return(['  - ' ~ dbt_encoders._yaml(entry)]) }}
    {% endif %}
    {% set lines = [] %}
    {% for key, value in items[0].entry.items() %}
        {% do lines.append(('  - ' if loop.first else '    ') ~ key ~ ': ' ~ dbt_encoders._yaml(value)) %}
    {% endfor %}
    {% do lines.append('    columns:') %}
    {% for item in items %}
        {% set column = item.columns[0] %}
        {% set notes = [] if item.columns[1:] or item.derive else ['{} values'.format(column.distinct | int)
            ~ (', which tell more than their size does' if column.kind == 'code' else '')] %}
        {% do lines.append('      - ' ~ dbt_encoders._yaml(item.key) ~ '  # ' ~ (notes + [item.note]) | join(', ')) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}

{#- A line for each warning, and for each other column that is left out. -#}
{% macro _remarks(table, warnings) %}
    {% set reasons, lines = dbt_encoders._reasons(), [] %}
    {% for warning in warnings %}
        {% do lines.append('WARNING: {} {}'.format(dbt_encoders._yaml(warning.column), warning.text)
            ~ (' ' ~ dbt_encoders._yaml(warning.remedy)[1:-1] if warning.remedy else '')) %}
    {% endfor %}
    {% for column in table.columns if column.kind in reasons and not reasons[column.kind].get('warns') %}
        {% do lines.append(dbt_encoders._yaml(column.name) ~ ' is left out: it ' ~ reasons[column.kind].why ~ '.') %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}

{#- A value on one line. Text is quoted unless no YAML could take it for anything else. -#}
{% macro _yaml(value) %}
    {% set items = [] %}
    {% if value is string %}
        {% set is_bare = modules.re.fullmatch('[A-Za-z_][A-Za-z0-9_]*', value)
            and value | lower not in ['y', 'n', 'yes', 'no', 'on', 'off', 'true', 'false', 'null'] %}
        {% for piece in modules.re.split('([\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff])',
            dbt_encoders._json(value)) %}
            {% do items.append(('\\u007f' if piece == '\u007f' else tojson(piece)[1:-1]) if loop.index is even
                else piece) %}
        {% endfor %}
        {{ return(value if is_bare else items | join) }}
    {% elif value is mapping %}
        {% for key, item in value.items() %}
            {% do items.append(dbt_encoders._yaml(key) ~ ': ' ~ dbt_encoders._yaml(item)) %}
        {% endfor %}
        {{ return('{' ~ items | join(', ') ~ '}') }}
    {% elif dbt_encoders._is_list(value) %}
        {{ return('[' ~ dbt_encoders._each(dbt_encoders._yaml, value) | join(', ') ~ ']') }}
    {% endif %}
    {#- YAML reads 1e-05 as text. -#}
    {{ return(modules.re.sub('^([0-9]+)e', '\\1.0e', dbt_encoders._json(value))) }}
{% endmacro %}
