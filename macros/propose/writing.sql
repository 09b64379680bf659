{#- The `spec` that the items make, and the same as `yaml`, with a comment on each choice and each column left out. -#}
{% macro _written_spec(table, items, numbered) %}
    {% set reasons, choices, left_out = dbt_encoders._reasons(), dbt_encoders._choices(table), [] %}
    {% set spec, notes = dict({'target': table.target.name}, **table.outcome), {} %}
    {% do spec.update({'time': table.time.name} if table.time else {}) %}
    {% do spec.update({'quote': true} if table.quote else {}) %}
    {% set ids = table.columns | selectattr('kind', 'eq', 'id') | map(attribute='name') | list %}
    {% set row_id = table.row_id or ids[:1] %}
    {% if not row_id and not numbered and items | selectattr('entry.method', 'eq', 'out_of_fold') | list %}
        {% set whole = table.columns | selectattr('distinct') | selectattr('present', 'eq', table.rows)
            | rejectattr('kind', 'in', ['leak', 'constant']) | sort(attribute='distinct', reverse=true) %}
        {% do dbt_encoders._refuse([] if whole | length > 1 else [
            'propose: the folds need `row_id`, and no column tells the rows apart. Add one to the model, '
            'and name it']) %}
        {% set row_id = whole[:6] | map(attribute='name') | list %}
        {% do notes.update({'row_id': 'no column is an id, so these choose the folds. An id would be better'}) %}
    {% endif %}
    {% do spec.update({'row_id': row_id[0] if row_id | length == 1 else row_id} if row_id else {}) %}

    {% for column in table.columns if column.kind in reasons and [column.name] != row_id %}
        {% do left_out.append('{}: {}'.format(dbt_encoders._yaml(column.name), reasons[column.kind])) %}
    {% endfor %}
    {% for name in table.excluded %}
        {% do left_out.append(dbt_encoders._yaml(name) ~ ': excluded') %}
    {% endfor %}
    {% do dbt_encoders._refuse([] if items else [
        'propose: no column of the table is one to encode'
            ~ (':\n      ' ~ left_out[:30] | join('\n      ') if left_out else '')
    ]) %}

    {% set lines, derive, entries = [], {}, {} %}
    {% for key, value in spec.items() %}
        {% do lines.append('{}: {}'.format(key, dbt_encoders._yaml(value))
            ~ ('  # ' ~ notes[key] if key in notes else '')) %}
    {% endfor %}
    {% for choice in choices %}
        {% for item in items if item.choice == choice %}
            {% do derive.update(item.derive) %}
            {% do entries.setdefault(item.entry | string, []).append(item) %}
        {% endfor %}
    {% endfor %}
    {% do lines.extend(['derive:'] if derive else []) %}
    {% for name, rule in derive.items() %}
        {% set note = '  # hashed values, so that the number itself stays a feature' if 'buckets' in rule else '' %}
        {% do lines.append('  ' ~ dbt_encoders._yaml(name) ~ ': ' ~ dbt_encoders._yaml(rule) ~ note) %}
    {% endfor %}
    {% do spec.update(dict({'derive': derive} if derive else {}, encoders=[])) %}
    {% do lines.append('encoders:') %}
    {% for group in entries.values() %}
        {% do spec.encoders.append(dict(group[0].entry, columns=group | map(attribute='key') | list)) %}
        {% do lines.append('  # ' ~ choices[group[0].choice].why) %}
        {% for key, value in group[0].entry.items() %}
            {% do lines.append(('  - ' if loop.first else '    ') ~ key ~ ': ' ~ dbt_encoders._yaml(value)) %}
        {% endfor %}
        {% do lines.append('    columns:') %}
        {% for item in group %}
            {% set note = [dbt_encoders._described_kind(item), item.note] | select | join(', ') if item.note else '' %}
            {% do lines.append('      - ' ~ dbt_encoders._yaml(item.key) ~ (note and '  # ' ~ note)) %}
        {% endfor %}
    {% endfor %}
    {% do lines.extend(['# Not encoded:'] if left_out else []) %}
    {% for reason in left_out %}
        {% do lines.append('#   ' ~ reason) %}
    {% endfor %}
    {{ return({'spec': spec, 'yaml': lines | join('\n')}) }}
{% endmacro %}

{% macro _described_kind(item) %}
    {% set column = item.columns[0] %}
    {% set kind = {'code': 'a number that is a code', 'text': 'free text'}.get(column.kind) %}
    {% set levels = '{} values'.format(column.distinct | int) if column.get('distinct') else none %}
    {{ return('' if item.columns | length > 1 else [kind, levels] | select | join(', ')) }}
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
            {% do items.append(key ~ ': ' ~ dbt_encoders._yaml(item)) %}
        {% endfor %}
        {{ return('{' ~ items | join(', ') ~ '}') }}
    {% elif dbt_encoders._is_list(value) %}
        {% for item in value %}
            {% do items.append(dbt_encoders._yaml(item)) %}
        {% endfor %}
        {{ return('[' ~ items | join(', ') ~ ']') }}
    {% endif %}
    {#- YAML reads 1e-05 as text. -#}
    {{ return(modules.re.sub('^([0-9]+)e', '\\1.0e', dbt_encoders._json(value))) }}
{% endmacro %}
