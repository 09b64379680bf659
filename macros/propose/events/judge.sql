{#- The groups of outputs from events that help on later rows, and fit in the room that the rows' own columns left. -#}
{% macro _chosen_groups(table) %}
    {% do table.update({'horizon': dbt_encoders._horizon(table), 'event_choices': dbt_encoders._event_choices(),
        'tables': dbt_encoders._tables(), 'endings': {}, 'suffixes': {}}) %}
    {% for events in table.events %}
        {% do dbt_encoders._profile_events(events) %}
    {% endfor %}
    {% do table.update({'hops': dbt_encoders._find_hops(table)}) %}
    {% set groups = dbt_encoders._event_groups(table) %}
    {% for events in table.events %}
        {% set own = groups | selectattr('events', 'eq', events.name) | list %}
        {#- The earlier rows teach nothing of a table that starts after them, so folds judge it. -#}
        {% for judge in [table, dict(table, in_time=false)] if own %}
            {% for batch in (own | batch(90) if loop.first or own[0].shared <= 1 else []) %}
                {% do dbt_encoders._try_groups(judge, batch) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}

    {% set named = {} %}
    {% for group in groups if not group.where %}
        {% do named.update({[group.events, group.key, group.choice, group.column] | string: group}) %}
    {% endfor %}
    {% set best = (groups | map(attribute='r2') | list + [0]) | max %}
    {% set chance = [0.001, 4 / table.scored_rows / table.sample_share] | max %}
    {% set groups = groups + dbt_encoders._past_label_groups(table) %}
    {% for group in groups %}
        {% set activity = named.get([group.events, group.key, 'activity', none] | string) %}
        {% set typical = named.get([group.events, group.key, 'typical', group.column] | string, {'r2': 0}) %}
        {% set row = table.event_choices.get(group.choice, {}) %}
        {% set rivals = [0.9 * activity.r2, 0.5 * best, typical.r2 if group.choice == 'total' else 0]
            if 'grows' in row else [] %}
        {#- A further column tells more than a second look at one, unless that look sees far more. -#}
        {% set beside = groups | selectattr('events', 'eq', group.events) | list %}
        {% set own = beside | selectattr('key', 'eq', group.key) | selectattr('column', 'eq', group.column)
            | map(attribute='r2') | max %}
        {% set share = group.r2 / (beside | map(attribute='r2') | max or 1) %}
        {% set is_first = group.choice == 'typical' or (group.r2 == own and own > 1.5 * typical.r2) %}
        {% do group.update({
            'needs': [activity, group] if 'shares' in row else [group],
            'helps': group.get('is_needed') or (typical if 'follows' in row else group).r2 > ([chance] + rivals) | max,
            'rank': -(share | round(9)) - (4 if group.get('is_needed') else 2 if is_first else 0),
        }) %}
    {% endfor %}
    {% set left = namespace(room=table.room + table.room_for_events) %}
    {% for group in groups | selectattr('helps') | sort(attribute='rank') %}
        {% set new = group.needs | rejectattr('is_chosen') | list %}
        {% set names = new | map(attribute='outputs') | sum(start=[])
            + new | map(attribute='combine') | map('list') | sum(start=[]) %}
        {% if names | length <= left.room and dbt_encoders._names_fit(table, names) %}
            {% set left.room = left.room - names | length %}
            {% do table.taken.extend(names | map('lower') | list) %}
            {% for each in new %}
                {% do each.update({'is_chosen': true}) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(groups | selectattr('is_chosen') | list) }}
{% endmacro %}

{#- Gives each group the `r2` of its probe: what ranges of it, learned on the earlier rows, explain of the later. -#}
{% macro _try_groups(table, groups) %}
    {% set entries, combine, trials, relations = [], {}, [], {} %}
    {% for group in groups %}
        {% for each in [group.activity, group] if each and each.entries[0] not in entries %}
            {% do entries.append(each.entries[0]) %}
        {% endfor %}
        {% do combine.update({group.probe: group.combine[group.probe]} if group.probe in group.combine else {}) %}
        {% do trials.append({'columns': [{'name': group.probe, 'family': 'number'}]}) %}
    {% endfor %}
    {% for events in table.events %}
        {% do relations.update({events.name: events.sample}) %}
    {% endfor %}
    {% set spec = dict(dbt_encoders._event_keys_of(table, groups), time=table.time.name, quote=true, encoders=entries,
        combine=combine) %}
    {% do spec.pop('derive') if not spec.derive %}
    {% set ctes %}
_enc_drawn_rows as {{ table.traits.inline_hint }}(
    select * from {{ table.sample }}
),
_enc_probed as (
    {{ dbt_encoders._nested(dbt_encoders._point_in_time('_enc_drawn_rows', dbt_encoders._read_spec(spec), relations)) }}
),
    {% endset %}
    {% do dbt_encoders._try_levels(dict(table, ctes=ctes, relation='_enc_probed', sample_rows=table.target.present),
        trials, binned=true) %}
    {% for group in groups %}
        {% do group.update({'r2': trials[loop.index0].r2, 'shared': trials[loop.index0].shared}) %}
    {% endfor %}
{% endmacro %}

{#- The spec's `events`, and the `derive` of the hops that these groups take. -#}
{% macro _event_keys_of(table, groups) %}
    {% set tables, derive = {}, {} %}
    {% for events in table.events %}
        {% do tables.update({events.name: events.written}) %}
    {% endfor %}
    {% for hop in table.hops if [hop.name] in groups | map(attribute='key') | list %}
        {% do derive.update({hop.name: hop.rule}) %}
    {% endfor %}
    {{ return({'events': tables, 'derive': derive}) }}
{% endmacro %}

{#- The groups as the spec's `entries`, their `lines` of YAML, and its `combine`, `events` and `derive`. Columns
    that are described alike share their entries. -#}
{% macro _written_groups(table, groups) %}
    {% set alike, found = {}, {'entries': [], 'lines': [], 'combine': {}} %}
    {% for group in groups %}
        {% do alike.setdefault([group.events, group.key, group.choice, group.entries[0].get('where')] | string,
            []).append(group) %}
        {% do found.combine.update(group.combine) %}
    {% endfor %}
    {% for same in alike.values() %}
        {% set first, figures = same[0], [] %}
        {% for group in same %}
            {% do figures.append((dbt_encoders._yaml(group.column) ~ ' ' if group.column and not group.where else '')
                ~ dbt_encoders._three_places(group.r2)) %}
        {% endfor %}
        {% set key = dbt_encoders._yaml(first.entries[0].columns[0]) %}
        {% do found.lines.append('  # The earlier targets of each ' ~ key ~ ', once they were known' if not first.events
            else '  # The ' ~ dbt_encoders._yaml(first.events) ~ ' of each ' ~ key ~ ': '
                ~ table.event_choices[first.choice].why
                ~ (' ' ~ dbt_encoders._yaml(first.entries[0].where) if first.where else '')
                ~ '. Holdout R² ' ~ figures | join(', ')) %}
        {% for position in range(first.entries | length) %}
            {% set entry, statistics = dict(first.entries[position]), [] %}
            {% for group in same %}
                {% do statistics.extend(group.entries[position].get('statistics', [])) %}
            {% endfor %}
            {% do entry.update({'statistics': statistics} if statistics else {}) %}
            {% do found.entries.append(entry) %}
            {% do found.lines.append('  - ' ~ dbt_encoders._yaml(entry)) %}
        {% endfor %}
    {% endfor %}
    {{ return(dict(found, **dbt_encoders._event_keys_of(table, groups))) }}
{% endmacro %}
