{#- A spec's outputs for people, and for dbt's docs and contracts. -#}

{% macro _described_outputs(spec) %}
    {% set starts, clauses, described = dbt_encoders._descriptions(), dbt_encoders._description_clauses(), [] %}
    {% for output in dbt_encoders._all_outputs(spec) %}
        {% do described.append({
            'name': output.name,
            'data_type': spec.traits.float if output.type == 'float' else output.type,
            'description': dbt_encoders._sentence(spec, output, starts, clauses) if 'recipe' in output
                else dbt_encoders._combined_words(output),
        }) %}
    {% endfor %}
    {{ return(described) }}
{% endmacro %}

{% macro _sentence(spec, output, starts, clauses) %}
    {% set words = dbt_encoders._description_words(spec, output) %}
    {% set sentence = [dbt_encoders._formula(starts[spec.tables.methods[output.recipe.method].statistics],
        output.recipe).says] %}
    {% for option, clause in clauses.items()
        if words[option] and words[option] != spec.tables.options[option].get('default') %}
        {% do sentence.append(clause) %}
    {% endfor %}
    {% for option, word in dict(words).items() if word is float %}
        {% do words.update({option: dbt_encoders._number_text(word)}) %}
    {% endfor %}
    {{ return((sentence | join ~ '.').format(**words)) }}
{% endmacro %}

{#- The output's recipe, with words in place of the values that need them. -#}
{% macro _description_words(spec, output) %}
    {% set recipe, nouns = output.recipe, dbt_encoders._description_nouns() %}
    {% set names, tokens, level = [], [], [] %}
    {% for name in output.columns %}
        {% set rule = (dbt_encoders._derived_among(spec, [name]) or [none])[0] %}
        {% set noun = nouns.derived[rule.get('split') or rule.get('part', rule.kind)] if rule %}
        {% do names.append('{} of {}'.format(noun, rule.source) if rule else name) %}
        {% do tokens.extend([noun ~ 's'] if rule and 'split' in rule else []) %}
    {% endfor %}
    {% for text in recipe.level or [] %}
        {% do level.append('missing' if text is none else '"{}"'.format(text)) %}
    {% endfor %}
    {% set filters = [] %}
    {% for filter in recipe.filters %}
        {% set texts = (filter['keys'] | join)[:-1].replace('|', ' or ').replace('~n', 'missing') %}
        {% do filters.append(filter.column ~ ' is ' ~ texts.replace('~p', '|').replace('~t', '~')) if filter['keys'] %}
        {% for word, bound in filter.bounds %}
            {% do filters.append(filter.column ~ ' is ' ~ word ~ ' ' ~ dbt_encoders._value_text(bound)) %}
        {% endfor %}
    {% endfor %}
    {% set own = names[:names | length - output.parents] %}
    {% set key = own[0] if own | length == 1 else 'combination of ' ~ dbt_encoders._and_joined(own) %}
    {% set words = dict(recipe,
        key=key,
        parts=own | join(' or '),
        own_key='any {} in this row'.format(key) if tokens else "this row's " ~ key,
        tokens=tokens | join,
        rows=nouns.rows[recipe.holdout] ~ (' of ' ~ recipe.table if recipe.table else ''),
        where=dbt_encoders._and_joined(filters),
        counted_rows=nouns.rows['nothing' if recipe.include_self else 'row'],
        outcome=recipe.target if recipe.positive is none else '{} being "{}"'.format(recipe.target, recipe.positive),
        level=dbt_encoders._and_joined(level),
        place=(recipe.rank or 0) + 1,
        partition_by=dbt_encoders._and_joined(spec.partition_by),
        smoothing=recipe.smoothing or recipe.steepness,
        pulled_to='the value of its ' ~ names[own | length] if output.parents else 'the overall value'
            if recipe.prior is none else recipe.prior,
        aggregate=nouns.aggregates[output.aggregate]
            if tokens and 'aggregate' in spec.tables.methods[recipe.method].options else none,
    ) %}
    {% for option, row in spec.tables.options.items() if row.get('form') == 'duration' and recipe[option] %}
        {% do words.update({option: dbt_encoders._duration_words(recipe.settings[option], recipe.time)}) %}
    {% endfor %}
    {{ return(words) }}
{% endmacro %}

{% macro _duration_words(duration, time) %}
    {% set parts = [] %}
    {% for unit, amount in (duration if duration is mapping else {'units': duration}).items() %}
        {% do parts.append('{} {}'.format(dbt_encoders._value_text(amount), unit[:-1] if amount == 1 else unit)) %}
    {% endfor %}
    {{ return(dbt_encoders._and_joined(parts) ~ ('' if duration is mapping else ' of ' ~ time)) }}
{% endmacro %}

{% macro _and_joined(words) %}
    {{ return('{} and {}'.format(words[:-1] | join(', '), words[-1]) if words | length > 1 else words | join) }}
{% endmacro %}

{#- dbt renders the texts of a YAML file as Jinja, so a brace that would open a tag is written as an expression. -#}
{% macro _model_yaml(name, spec) %}
    {% set columns = [] %}
    {% for output in dbt_encoders._described_outputs(spec) %}
        {% set column = {} %}
        {% for field, text in output.items() %}
            {% do column.update({field: modules.re.sub('[{](?=[{%#])', '{' ~ '{ "{" }' ~ '}', text)}) %}
        {% endfor %}
        {% set is_quoted = dbt_encoders._identifier(output.name, spec.traits, spec.quote) != output.name %}
        {% do columns.append(dict(column, quote=true) if is_quoted else column) %}
    {% endfor %}
    {{ return(toyaml({'models': [{'name': name, 'columns': columns}]})) }}
{% endmacro %}
