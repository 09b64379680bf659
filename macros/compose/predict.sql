{#- A model's predictions. `terms` has a list for each score, of SQL over the aliases of the estimator's inputs.
    A `part` before the last gives the inputs and the sums so far, and one after the first reads those. -#}
{% macro _predict(relation, spec, estimator, terms, part, parts) %}
    {% set traits, ids = spec.traits, {} %}
    {% for name in estimator.row_id %}
        {% do ids.update({'_enc_id' ~ loop.index: name}) %}
    {% endfor %}
    {% set scores = dbt_encoders._filled('_enc_score{}', range(1, terms | length + 1)) %}
    {% if not execute %}
        {{ return(dbt_encoders._while_parsing(none)) }}
    {% endif %}
    {% do dbt_encoders._refuse(dbt_encoders._estimator_problems(spec, estimator)) %}
    {% set carried = ids | list + estimator.inputs | map(attribute='alias') | list %}
    {% set type = dbt_encoders._narrow_float() if estimator.bits == 32 else traits.float %}
    {% set numbered, texts = [], [] %}
    {% for own in terms %}
        {% set score = scores[loop.index0] %}
        {% for sql in own %}
            {% do numbered.append([score, '_enc_term' ~ (numbered | length + 1), sql]) %}
        {% endfor %}
    {% endfor %}
    {#- Engines limit an expression's depth, and a select's columns. -#}
    {% set batches = numbered | batch(100) | list %}

with
{% if part == 1 %}
{{ dbt_encoders._model_inputs(relation, spec, estimator, ids, scores, type) }}
{% else %}
-- The inputs, and the sums of the parts before.
_enc_sums0 as (
    select * from {{ relation }}
),
{% endif %}
{% for batch in batches %}
-- A column for each term.
_enc_terms{{ loop.index }} as (
    select
        *,
        {% for score, name, term in batch %}
        cast({{ term }} as {{ type }}) as {{ name }},
        {% endfor %}
    from _enc_sums{{ loop.index0 }}
),
    {% set sums = {} %}
    {% for score in scores %}
        {% set added = [score] %}
        {% for own, name, term in batch if own == score %}
            {% do added.append('least({0}, abs({0}))'.format(name) if traits.distributed else name) %}
        {% endfor %}
        {% do sums.update({score: dbt_encoders._chained(added, '+', 12)}) %}
    {% endfor %}
-- The terms, added in the library's order and precision.
    {{ '-- Each is read twice, or the engine would merge them all into one expression.' if traits.distributed }}
_enc_sums{{ loop.index }} as (
    select
        {{ dbt_encoders._select_items(carried, sums) }}
    from _enc_terms{{ loop.index }}
    {{ traits.fence }}
),
{% endfor %}
{% if part < parts %}
select * from _enc_sums{{ batches | length }}
{% else %}
select
    {% for alias, name in ids.items() %}
    {{ alias }} as {{ dbt_encoders._identifier(name, traits, spec.quote) }},
    {% endfor %}
    {% for name, value in zip(estimator.outputs, dbt_encoders._linked(estimator, scores, traits)) if name %}
    {{ value | indent(4) }} as {{ dbt_encoders._identifier(name, traits) }},
    {% endfor %}
from _enc_sums{{ batches | length }}
{% endif %}
{% endmacro %}

{#- _enc_sums0: the row's id, the model's inputs as floats, and scores of 0. A text would quietly count as NULL. -#}
{% macro _model_inputs(relation, spec, estimator, ids, scores, type) %}
    {% set traits, items, checks = spec.traits, {}, [] %}
    {% set found = 'max(case when {} then 1 end) = 1' %}
    {% for alias, name in ids.items() %}
        {% do items.update({alias: dbt_encoders._column(name, spec)}) %}
    {% endfor %}
    {% for name, unit in estimator.units | dictsort %}
        {% do checks.append([
            found.format('{} <> {}'.format(dbt_encoders._number_unit(dbt_encoders._column(name, spec)),
                dbt_encoders._literal(unit, traits))),
            'the model was trained on {} as {}. Cast it: a warehouse needs real dates and numbers',
            [name, {'days': 'a date', 'seconds': 'a duration or a time of day'}.get(unit, 'a number')]]) %}
    {% endfor %}
    {% for input in estimator.inputs %}
        {% set column = dbt_encoders._column(input.name, spec) %}
        {% do items.update({input.alias: column if input.meaning else dbt_encoders._number(column)}) %}
        {% if not input.meaning %}
            {% do checks.append([
                found.format("{} is not null\nand {} not in ('number', 'boolean')".format(
                    column, dbt_encoders._family(column))),
                'the model reads {} as a number, and it is none. Cast it', [input.name]]) %}
        {% endif %}
        {% if input.get('not_null') %}
            {% do checks.append([found.format(items[input.alias] ~ ' is null'),
                'the model cannot take NULL or NaN, and some row has that in {}. '
                ~ 'Fill it, or train with a SimpleImputer', [input.name]]) %}
        {% endif %}
    {% endfor %}
    {% for score in scores %}
        {% do items.update({score: 'cast(0 as {})'.format(type)}) %}
    {% endfor %}
-- The features, under one name.
_enc_source as {{ traits.inline_hint }}(
    select * from {{ relation }}
),
    {% if checks %}
-- Checks: the first problem with the features, which the next `where` raises.
_enc_checks as (
    select {{ dbt_encoders._first_problem(dbt_encoders._worded(checks, traits), traits) | indent(4) }} as _enc_problem,
    from _enc_source
),
    {% endif %}
-- What the model reads. NaN counts as NULL.
_enc_sums0 as (
    select
        {{ dbt_encoders._select_items([], items) }}
    from _enc_source
    {{ 'where ' ~ dbt_encoders._guard() if checks }}
    {{ traits.fence }}
),
{% endmacro %}

{#- Each score's prediction. Postgres stops where `exp` would be too large or too small for a float. -#}
{% macro _linked(estimator, scores, traits) %}
    {% set power = 'exp(greatest(least({}, 700), -700))' %}
    {% set floats = dbt_encoders._filled('cast({} as ' ~ traits.float ~ ')', scores) %}
    {% set gaps = dbt_encoders._filled('{} - greatest(' ~ scores | join(', ') ~ ')', floats) %}
    {% set powers = dbt_encoders._filled(power, gaps) %}
    {% set shares = dbt_encoders._filled('{} / (\n    ' ~ powers | join('\n    + ') ~ '\n)',
        powers if estimator.link == 'softmax' else []) %}
    {{ return(dbt_encoders._case({
        'identity': floats,
        'exp': [power.format(floats[0])],
        'logistic': ['1 / (1 + {})'.format(power.format('-' ~ floats[0]))],
        'one_minus_logistic': ['1 / (1 + {})'.format(power.format(floats[0]))],
        'softmax': shares,
    }, estimator.link, '_linked')) }}
{% endmacro %}

{% macro _estimator_problems(spec, estimator) %}
    {% set meanings, problems, limit = dbt_encoders._meanings(spec), [], spec.traits.max_name_bytes %}
    {% for input in estimator.inputs if meanings.get(input.name | lower) != input.meaning %}
        {% set now = meanings.get(input.name | lower) %}
        {% do problems.append(
            'the model reads {}, which has changed its meaning in the spec. It was [{}], and is [{}]. '.format(
                input.name, input.meaning or 'a column of the input', now or 'no output')
            ~ 'Undo that, or train again and call write_dbt') %}
    {% endfor %}
    {% set names = (estimator.row_id + estimator.outputs) | select | map('lower') | list %}
    {% for name in names | unique %}
        {% do problems.extend(dbt_encoders._problems_found('predict', [
            [names.count(name) > 1, 'two columns would be named {}. Rename one, or its class'.format(name)],
            [limit and modules.re.sub('%..', '_', name | urlencode) | length > limit,
                'the name {} has over {} bytes, which is the limit here. Shorten its class'.format(name, limit)],
        ])) %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}
