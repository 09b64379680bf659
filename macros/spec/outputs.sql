{#- One entry's outputs: each key (a column or a cross), times each variant, and for tokens times each aggregate.
    A method without `aggregate` asks whether any token matches. -#}
{% macro _entry_outputs(entry, variants, spec) %}
    {% set settings = dict(entry.method.get('defaults', {}), **entry.settings) %}
    {% set suffix, parents = settings.get('suffix', settings.method ~ '_encoded'),
        dbt_encoders._as_list(settings.get('parent')) %}
    {% set is_aggregated = 'aggregate' in entry.method.options %}
    {% set aggregates = dbt_encoders._as_list(settings.get('aggregate', 'mean' if is_aggregated else 'max')) %}
    {% set outputs = [] %}
    {% for columns in dbt_encoders._entry_keys(settings) %}
        {% set tokens = dbt_encoders._derived_among(spec, columns, ['tokens']) | length %}
        {% set own = dbt_encoders._options_alone(spec, columns, entry.settings) %}
        {% for ending, shared in variants if tokens < 2 %}
            {% set recipe = dbt_encoders._recipe(dict(shared.settings, **own), spec.tables) if own else shared %}
            {% for aggregate in (aggregates if tokens else [none]) %}
                {% do outputs.append({
                    'name': '{}_{}{}{}'.format(columns | join('__'), suffix, ending,
                        '_' ~ aggregate if aggregate and is_aggregated else ''),
                    'type': 'float' if aggregate and is_aggregated else recipe.formula.get('type', 'float'),
                    'columns': columns + parents,
                    'parents': parents | length,
                    'aggregate': aggregate,
                    'recipe': recipe,
                    'place': entry.place,
                }) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(outputs) }}
{% endmacro %}

{% macro _plain_columns(settings) %}
    {% set plain = [] %}
    {% for key in dbt_encoders._as_list(settings.columns) if key is string or key | length == 1 %}
        {% do plain.append(key if key is string else key[0]) %}
    {% endfor %}
    {{ return(plain) }}
{% endmacro %}

{% macro _entry_keys(settings) %}
    {% set keys = dbt_encoders._each(dbt_encoders._as_list, dbt_encoders._as_list(settings.columns)) %}

    {% set plain = dbt_encoders._plain_columns(settings) if 'max_cross' in settings else [] %}
    {% set triples = [] %}
    {% for first in range(plain | length) %}
        {% for second in range(first + 1, plain | length) %}
            {% do keys.append([plain[first], plain[second]]) %}
            {% for third in plain[second + 1:] if settings.max_cross == 3 %}
                {% do triples.append([plain[first], plain[second], third]) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(keys + triples) }}
{% endmacro %}

{#- [how the name ends, recipe] for each output of one key: one for each class, level, statistic and window.
    A statistic that ignores windows has one output, however many there are. -#}
{% macro _variants(entry, tables) %}
    {% set settings = dict(entry.method.get('defaults', {}), **entry.settings) %}
    {% set found = namespace(variants=[{'names': {}, 'settings': entry.settings}]) %}
    {% for option, row in tables.options.items() if 'each' in row and option in settings %}
        {% set items, product = tables.forms[row.form]['items'](settings[option], row), [] %}
        {% for variant in found.variants %}
            {% for name, value in items %}
                {% do product.append({
                    'names': dict(variant.names, **{row.each: name}),
                    'settings': dict(variant.settings, **{row.each: value}),
                    'repeats': variant.get('repeats', []) + ([] if loop.first else [row.each]),
                }) %}
            {% endfor %}
        {% endfor %}
        {% set found.variants = product %}
    {% endfor %}

    {% set variants = [] %}
    {% for variant in found.variants %}
        {% set recipe = dbt_encoders._recipe(variant.settings, tables) %}
        {% set ignored, parts = recipe.formula.get('ignores', []), [] %}
        {% for option, name in variant.names.items() if name is not none and option not in ignored %}
            {% do parts.append('_' ~ name) %}
        {% endfor %}
        {% if recipe.half_life and 'windows' in entry.method.options %}
            {% do parts.append('_hl' ~ dbt_encoders._duration_name(settings.half_life)) %}
        {% endif %}
        {% if not variant.get('repeats', []) | select('in', ignored) | list %}
            {% do variants.append([parts | join, recipe]) %}
        {% endif %}
    {% endfor %}
    {{ return(variants) }}
{% endmacro %}
