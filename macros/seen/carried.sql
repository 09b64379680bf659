{#- Measures as of a level's latest or earliest value. They are worked out at each time that brings a value, and carried
    on from there. So a faded mean is taken before a pause can fade its two sums to nothing. -#}
{% macro _see_carried(plan, chain) %}
    {% set fades, steps, carried = chain.view.lookback.half_life, {}, {} %}
    {% if fades %}
{{ dbt_encoders._see_blocks(plan, dict(chain, seen=chain.name ~ '_faded'), with_own=true) }}
    {% else %}
        {% set measures = [] %}
        {% for measure in chain.measures %}
            {% do measures.extend([measure, dict(measure, column=measure.column ~ '_own', merge='count')]) %}
        {% endfor %}
        {% set timeline = dbt_encoders._arrivals(plan, dict(chain, measures=measures)) %}
{{ timeline.sql }}
    {% endif %}
    {% set runs = {} %}
    {% for measure in chain.measures %}
        {% set column, own = measure.column, measure.column ~ '_own' %}
        {% set value, count = ['cell.' ~ column, 'cell.' ~ own] if fades
            else [timeline.columns[column][0], timeline.columns[own][0]] %}
        {% set run = runs.setdefault(measure.sql, column ~ '_run') %}
        {% do steps.setdefault(run, dbt_encoders._over('count(nullif({}, 0))'.format(count), chain.groups,
            '_enc_moment asc')) %}
        {% do steps.update(
            {column: 'lag(case when {} > 0 then {} end)\n    over (partition by {} order by _enc_moment asc)'.format(
            count, value, chain.groups | join(', '))}) %}
        {% set carry = dbt_encoders._case({
            'latest': 'max(steps.{0}) over (partition by {1}, {2})',
            'earliest': 'max(case when {2} = 1 then steps.{0} end)\n    over (partition by {1}, least({2}, 1))',
        }, plan.tables.measures[measure.kind].get('needs'), '_see_carried') %}
        {% do carried.update({column: carry.format(column, chain.groups | join(', '), run)}) %}
    {% endfor %}
-- {{ chain.title }}: what a row sees at each time, which is what held at the latest value before it
{{ chain.seen }} as (
    select
        {{ dbt_encoders._select_items(chain.groups + ['_enc_moment'], carried) }}
    from (
        select
            {{ dbt_encoders._select_items(chain.groups + ['_enc_moment'], steps, 12) }}
        from {{ chain.name ~ '_faded' if fades else chain.cells }} as cell
    ) as steps
),
{% endmacro %}
