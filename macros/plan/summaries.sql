{#- What a summary stores, and where a fit finds it again. -#}

{#- A summary keeps every time apart, and every value of a column whose different values are counted. -#}
{% macro _summary_need(plan, output) %}
    {% set need = dbt_encoders._need(plan, output.recipe) %}
    {% set tally = need.tally %}
    {% set totals = {'sight': 'all', 'units': ['_enc_known'] if tally.timing else []} %}
    {#- The id is equal for timings under which rows become known at the same times. -#}
    {% do totals.update({'known': tally.timing, 'id': [tally.timing.known.name, tally.timing.delay] | string}
        if tally.timing else {}) %}
    {% set view = totals if not tally.counted else dict(totals,
        units=totals.units + ['_enc_counted'], counted=tally.counted, id=totals.id ~ tally.counted.name) %}
    {{ return(dict(need, pooling=none, view=view, totals=totals, slot=dbt_encoders._summary_slot)) }}
{% endmacro %}

{#- Each chain's `tallies` has the measure behind each of the summary's columns. A target's spread is stored whatever
    the smoothing, so that it can be chosen later. Tokens store the totals of the rows beside their own.
    Of the recipes that share a tally, one that needs exact squares decides. -#}
{% macro _summary_slot(plan, lookup, need) %}
    {% set need, tally = dict(need, keeps_all=true), need.tally %}
    {% set totals = [dbt_encoders._plan_totals(plan, lookup, need)] %}
    {% do totals.extend([dbt_encoders._totals_chain(plan, need.totals)] if lookup.source.id else []) %}
    {% for chain in [lookup] + totals %}
        {% set kinds = ['n', 's_rest', 's_big'] + (need.reads.level + ([] if tally.timing else ['squares'])
            if chain.level else ['low', 'high'] + (['weighed_rows'] if tally.weight else [])) %}
        {% do chain.methods.append(need.recipe.method) %}
        {% do dbt_encoders._plan_measure(plan, chain, need, 'train_rows') %}
        {% for column, kind in dbt_encoders._summary_measures(not chain.level).items() if tally.y and kind in kinds %}
            {% set stored = chain.tallies.setdefault(tally.id, {}) %}
            {% if 'exact' in need.recipe.formula or column not in stored %}
                {% do stored.update({column: dbt_encoders._plan_measure(plan, chain, need, kind).column}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return({'tally_id': tally.id, 'totals': totals}) }}
{% endmacro %}

{#- The `key_id` and `tally_id` of the stored cells that hold a measure. None stands for all that the chain reads.
    A summary's totals hold no squares, so those are merged from the cells of any one key with the same tally. -#}
{% macro _place_in_summary(plan, chain, need, row) %}
    {% set key_id = none if chain.level else chain.source.id if row.merge != 'squares'
        else plan.spread_keys.setdefault('{} {}'.format(chain.source.id, need.tally.id), need.key.id) %}
    {% do chain.key_ids.extend([] if key_id is none or key_id in chain.key_ids else [key_id]) %}
    {{ return({'key_id': key_id, 'tally_id': none if 'plain' in row else need.tally.id}) }}
{% endmacro %}

{% macro _summary_problems(plan, needs) %}
    {% if not plan.origin.is_stored and 'stores' not in plan.verb %}
        {{ return([]) }}
    {% endif %}
    {% set problems = dbt_encoders._levels_problems('a summary', plan.spec) %}
    {% for output in plan.spec.numbers %}
        {% do problems.append(output.place ~ ': a summary does not hold its type. Use fit on the rows') %}
    {% endfor %}
    {% for output in plan.outputs %}
        {% set reads, unstored = needs[output.recipe.id].reads, [] %}
        {% for kind in reads.level + reads.totals if 'summary' not in plan.tables.measures[kind] %}
            {% do unstored.append('quantiles' if kind == 'percentile'
                else 'the statistic ' ~ output.recipe.statistic) %}
        {% endfor %}
        {% do unstored.extend(['quantiles'] if output.key.columns | select('in', plan.learned) | list else []) %}
        {% do unstored.extend(['a window of `rows`'] if output.recipe.last_rows else []) %}
        {% for name in unstored %}
            {% do problems.append('{}: {} cannot be merged from a summary. Use fit on the rows{}'.format(
                output.place, name, '; for bins, you can list the edges instead' if name == 'quantiles' else '')) %}
        {% endfor %}
    {% endfor %}
    {{ return(problems | unique | list) }}
{% endmacro %}
