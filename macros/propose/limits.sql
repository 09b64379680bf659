{#- The items that fit `max_outputs`, in their first order. Every column gets one before any gets a second, and then the
    worthiest go first. A column that is left with none gets its reason. -#}
{% macro _within_limits(table, items) %}
    {% set choices, tables, endings, firsts = dbt_encoders._choices(table), dbt_encoders._tables(), {}, {} %}
    {% for item in items %}
        {% set entry = dict(choices[item.choice].options, **item.options) %}
        {% set id = item.choice ~ (item.options | string if item.choice == 'flag' else '') %}
        {% do endings.update({} if id in endings else {id: dbt_encoders._endings(table, entry, tables)}) %}
        {% do item.update({'wanted': entry, 'endings': endings[id], 'rank': -item.worth}) %}
    {% endfor %}
    {% set ranked = items | sort(attribute='rank') %}
    {% for item in ranked if item.columns | length == 1 and not item.columns[0].get('is_kept') %}
        {% do firsts.setdefault(item.columns[0].name, []).append(item) %}
    {% endfor %}
    {% set room = table.max_outputs or [[100, 2 * firsts | length] | max + (50 if table.events else 0), 500] | min %}
    {% do table.update({'room': room - room // 2 if table.events else room, 'room_for_events': room // 2}) %}

    {#- A column's first item leaves one output for each column that still waits, if it has an item so small. -#}
    {% for own in firsts.values() %}
        {% for most in [[table.room - loop.revindex0, 1] | max, table.room] %}
            {% for item in own %}
                {% do dbt_encoders._place_item(table, item)
                    if item.endings | length <= most and not item.columns[0].get('is_used') else none %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% for item in ranked | rejectattr('entry') | list %}
        {% do dbt_encoders._place_item(table, item) %}
    {% endfor %}

    {% for column in table.columns if column.name in firsts and not column.get('is_used') %}
        {% do column.update({'kind': 'long' if 'is_long' in column else 'dropped'}) %}
    {% endfor %}
    {% do table.update({'outputs_needed': [firsts | length * 3, 500] | min}) %}
    {{ return(items | selectattr('entry') | list) }}
{% endmacro %}

{#- Where there is room, gives an item its `entry`, with a suffix under which its outputs clash with no column. -#}
{% macro _place_item(table, item) %}
    {% set start, limit = dbt_encoders._as_list(item.key) | join('__') ~ '_', table.traits.max_name_bytes %}
    {% set usual = item.wanted.get('suffix', item.wanted.method) %}
    {% for attempt in range(1, 100 if item.endings | length <= table.room else 1) %}
        {% set suffix, names = usual ~ ('' if attempt == 1 else attempt), [] %}
        {% for ending in item.endings %}
            {% do names.append((start ~ suffix ~ ending) | lower) %}
        {% endfor %}
        {% if limit and dbt_encoders._bytes_in(start ~ suffix) + item.endings | map('length') | max > limit %}
            {{ return(item.columns[0].update({'is_long': true})) }}
        {% elif not names | select('in', table.taken) | list %}
            {% do table.taken.extend(names) %}
            {% do table.update({'room': table.room - names | length}) %}
            {% do item.update({'entry': item.wanted if suffix == usual else dict(item.wanted, suffix=suffix)}) %}
            {{ return(item.columns[0].update({'is_used': true})) }}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#- How the names of an entry's outputs end, after their suffix. -#}
{% macro _endings(table, entry, tables) %}
    {% set read, endings = dbt_encoders._read_entry(1, entry, dict(table.outcome, target='y'), tables), [] %}
    {% for ending, recipe in dbt_encoders._variants(read, tables) %}
        {% for aggregate in entry.get('aggregate', ['']) %}
            {% do endings.append(ending ~ (aggregate and '_' ~ aggregate)) %}
        {% endfor %}
    {% endfor %}
    {{ return(endings) }}
{% endmacro %}
