{#- A user's dict, checked, as a list of outputs. An output is {name, type, columns, parents, aggregate, recipe, place}.
    Its last `parents` columns are parents, and `aggregate` is set for tokens. Its recipe says how its value is made,
    and is shared by the entry's columns. Those of the method `number` stand apart in `numbers`, each `after` so many of
    the others, and those of `combine` in `combined`. `tables` holds the tables, so that they are built once.
    A caller that gives each output an `alias` has no use for names, and says so with `is_named`. -#}
{% macro _read_spec(given, is_named=true) %}
    {% set tables = dbt_encoders._tables() %}
    {% set given = given if execute else dbt_encoders._with_stand_ins(given) %}
    {% do dbt_encoders._refuse(dbt_encoders._shape_problems(given, tables)) %}
    {% do dbt_encoders._refuse_lost_order('the spec: `classes`', given.get('classes'),
        'Move it into the entries that have a target') %}
    {% set given = dict(given, encoders=given.get('encoders') or []) %}
    {% set spec = {
        'traits': dbt_encoders._traits(),
        'tables': tables,
        'quote': given.get('quote', false),
        'seed': given.get('seed', 0),
        'row_id': dbt_encoders._as_list(given.get('row_id')),
        'partition_by': dbt_encoders._as_list(given.get('partition_by')),
        'weight': given.get('weight'),
        'target': given.get('target'),
        'positive': dbt_encoders._first_positive(given, tables),
        'codes': given.get('codes'),
        'max_age': dbt_encoders._read_duration('length', given.max_age) if 'max_age' in given else none,
        'keep': dbt_encoders._as_list(given.get('keep') or none),
        'events': {},
        'outputs': [],
        'numbers': [],
        'combined': [],
    } %}
    {% do spec.update({'events': dbt_encoders._read_events(given, spec)}) %}
    {% do spec.update({'derive': dbt_encoders._read_derive(given, spec)}) %}

    {% set entries, problems = [], [] %}
    {% for entry in given.encoders %}
        {% do entries.append(dbt_encoders._read_entry(loop.index, entry, given, tables)) %}
        {% do problems.extend(dbt_encoders._entry_problems(entries[-1], spec)
            + dbt_encoders._key_problems(entries[-1], spec)) %}
    {% endfor %}
    {% do spec.update({'time': dbt_encoders._spec_time(given, entries, spec)}) %}
    {% do dbt_encoders._refuse(problems + dbt_encoders._event_problems(entries, spec)
        + (['the spec: `max_age` needs `time` in the spec: the column that holds the time of each row to score']
            if spec.max_age and not spec.time else [])) %}
    {% do dbt_encoders._refuse(dbt_encoders._size_problems(entries, spec, given.get('combine', {}) | length)) %}

    {% for entry in entries %}
        {% set variants = dbt_encoders._variants(entry, tables) %}
        {% do problems.extend(dbt_encoders._recipe_problems(entry, variants | map('last') | list, tables)) %}
        {% set outputs = dbt_encoders._entry_outputs(entry, variants, spec) %}
        {% for output in outputs if 'unlearned' in entry.method %}
            {% do spec.numbers.append(dict(output, after=spec.outputs | length,
                decimal=entry.settings.get('decimal', '.'))) %}
        {% endfor %}
        {% do spec.outputs.extend([] if 'unlearned' in entry.method else outputs) %}
    {% endfor %}
    {% do spec.update({'combined': dbt_encoders._read_combine(given.get('combine', {}), spec)}) %}
    {% do dbt_encoders._refuse(problems
        or (dbt_encoders._name_problems(spec) if is_named else []) + dbt_encoders._leak_problems(spec, given)
        + dbt_encoders._plain_problems(spec)) %}
    {{ return(spec) }}
{% endmacro %}

{#- The level text that counts as 1 in the spec's target: its `positive`, or its first class. -#}
{% macro _first_positive(given, tables) %}
    {% set classes = tables.forms.classes['items'](given.classes, {}) if 'classes' in given else [] %}
    {{ return(dbt_encoders._value_text(classes[0][1] if classes else given.get('positive'))) }}
{% endmacro %}

{#- The rows' time: the spec's, or else the one that its entries share. -#}
{% macro _spec_time(given, entries, spec) %}
    {% set times = {} %}
    {% for entry in entries if 'time' in entry.settings %}
        {% do times.setdefault(dbt_encoders._column_id(entry.settings.time, spec), entry.settings.time) %}
    {% endfor %}
    {{ return(given.get('time', times.values() | first if times | length == 1 else none)) }}
{% endmacro %}

{% macro _tables() %}
    {{ return({
        'options': dbt_encoders._options(),
        'forms': dbt_encoders._forms(),
        'methods': dbt_encoders._methods(),
        'derivations': dbt_encoders._derivations(),
        'statistics': dbt_encoders._statistics(),
        'terms': dbt_encoders._terms(),
        'smoothing_rules': dbt_encoders._smoothing_rules(),
        'measures': dbt_encoders._measures(),
        'merges': dbt_encoders._merges(),
        'sights': dbt_encoders._sights(),
    }) }}
{% endmacro %}

{#- A list that comes from the warehouse is empty while dbt parses. A stand-in lets the rest of the spec be checked now,
    and the real list is checked when the model compiles. -#}
{% macro _with_stand_ins(given, name='_enc_stand_in') %}
    {% if given is not mapping %}
        {{ return(given) }}
    {% endif %}
    {% set filled = dict(given) %}
    {% if dbt_encoders._is_list(given.get('encoders')) %}
        {% do filled.update({'encoders': []}) %}
        {% for entry in given.encoders %}
            {% do filled.encoders.append(dbt_encoders._with_stand_ins(entry, name ~ loop.index)) %}
        {% endfor %}
    {% endif %}
    {% for option in ['columns', 'levels', 'classes'] if option in given and given[option] in [[], (), {}] %}
        {% do filled.update({option: [name]}) %}
        {% do filled.pop('monotonic', none) %}
        {% if option == 'levels' and 'columns' in given %}
            {% do filled.update({'columns': [name]}) %}
        {% elif option == 'columns' and 'levels' in given %}
            {% do filled.update({'levels': [name]}) %}
        {% endif %}
    {% endfor %}
    {{ return(filled) }}
{% endmacro %}

{#- An entry's `settings`: what it says, over what its method takes from the top of the spec. The spec's `positive` and
    `classes` describe the spec's target, so an entry that sets any of the three takes neither. Its `weight` is that of
    its rows, so an entry that sees `events` does not take it. -#}
{% macro _read_entry(number, entry, given, tables) %}
    {% set method = tables.methods[entry.method] %}
    {% set has_own_target = 'target' in entry or 'positive' in entry or 'classes' in entry %}
    {% set not_taken = ['positive', 'classes'] if has_own_target else [] %}
    {% set settings = dbt_encoders._only(given, method.get('from_spec', []) | reject('in', not_taken)) %}
    {% if 'events' in entry %}
        {% do settings.pop('weight', none) %}
        {% do settings.update({} if dbt_encoders._known_settings(entry)
            else dbt_encoders._known_settings(given.get('events', {}).get(entry.events))) %}
        {% do settings.update({'suffix': entry.events} if 'suffix' in method.get('defaults', {}) else {}) %}
    {% endif %}
    {% for option, value in entry.items() %}
        {% do settings.update({method.get('means', {}).get(option, option): value}) %}
    {% endfor %}
    {{ return({'place': dbt_encoders._entry_place(number, entry), 'method': method, 'settings': settings}) }}
{% endmacro %}

{% macro _entry_place(number, entry) %}
    {{ return('encoders entry {} ({})'.format(number, entry.method)) }}
{% endmacro %}

{#- The name by which two mentions are one column: without case, unless it is quoted. -#}
{% macro _column_id(name, spec) %}
    {{ return(name | lower if not spec.quote and dbt_encoders._is_plain(name) else name) }}
{% endmacro %}
