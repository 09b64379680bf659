{#- The spec's derived columns, by id. Each has its `name`, its `source` column, its row of `_derivations`, what its
    row of `_derive_keys` reads, and a `signature` of all that decides its levels. -#}
{% macro _read_derive(given, spec) %}
    {% set rules, keys = {}, dbt_encoders._derive_keys() %}
    {% for name, rule in given.get('derive', {}).items() %}
        {% set read = keys[keys | select('in', rule) | first].read(rule) %}
        {% set texts = [dbt_encoders._column_id(rule['from'], spec), read.kind] %}
        {% do texts.extend(dbt_encoders._each(dbt_encoders._value_text, read.signed)) %}
        {% do rules.update({dbt_encoders._column_id(name, spec): dict(spec.tables.derivations[read.kind],
            name=name, source=rule['from'], signature=dbt_encoders._pack_constants(texts), **read)}) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}

{#- The rules of those of `names` that are derived, and of one of `kinds` if given. -#}
{% macro _derived_among(spec, names, kinds=none) %}
    {% set rules = [] %}
    {% for name in names if spec.derive %}
        {% set rule = spec.derive.get(dbt_encoders._column_id(name, spec)) %}
        {% do rules.extend([rule] if rule and (kinds is none or rule.kind in kinds) else []) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}

{#- The options that an entry's method has for a key of one derived column, such as `label` for a month. -#}
{% macro _options_alone(spec, names, settings) %}
    {% for rule in dbt_encoders._derived_among(spec, names) if names | length == 1 %}
        {% set row = rule.get('alone', {}).get(settings.method) %}
        {{ return(row.options if row and not row.unless | select('in', settings) | list else {}) }}
    {% endfor %}
    {{ return({}) }}
{% endmacro %}

{#- Problems between an entry and the columns that it encodes. -#}
{% macro _key_problems(entry, spec) %}
    {% set settings, checks = entry.settings, [] %}
    {% set parents = dbt_encoders._as_list(settings.get('parent')) %}
    {% for key in dbt_encoders._as_list(settings.columns) %}
        {% set names = dbt_encoders._as_list(key) %}
        {% set rules = dbt_encoders._derived_among(spec, names + parents) %}
        {% set tokens = rules | selectattr('kind', 'eq', 'tokens') | map(attribute='name') | list %}
        {% do checks.append([rules or names | length > 1,
            'does not take {}. Allowed: a column of the input, neither derived nor in a cross'.format(key)])
            if 'unlearned' in entry.method %}
        {% for rule in rules %}
            {% do checks.extend([
                [settings.method not in rule.get('methods', [settings.method]),
                    'does not take the {} {}. Allowed: {}'.format(rule.kind, rule.name,
                        rule.get('methods', []) | join(', '))],
                ['learned' in rule and entry.method.holdout == 'future',
                    'does not take the quantiles {}, whose edges would come from the future. '
                    'List the edges instead'.format(rule.name)],
            ]) %}
        {% endfor %}
        {% do checks.extend([
            [tokens | length > 1, 'the cross {} holds two columns of tokens. Allowed: at most one'.format(names)],
            [tokens and parents,
                '`parent` does not go with the tokens {}. Remove one of the two'.format(tokens | join(', '))],
            [names | map('lower') | select('in', parents | map('lower') | list) | list,
                '`parent` holds {}, which is encoded itself. Allowed: a wider column, '
                'such as the region of a town'.format(names | join(', '))],
            ['monotonic' in settings and (names | length > 1 or 'max_cross' in settings
                or not dbt_encoders._derived_among(spec, names, ['bins', 'quantiles'])),
                '`monotonic` is for a single column of bins, and {} is not one. Derive it with `bins`, '
                'and use no cross'.format(key)],
        ]) if rules or parents or 'monotonic' in settings %}
    {% endfor %}
    {{ return(dbt_encoders._problems_found(entry.place, checks)) }}
{% endmacro %}
