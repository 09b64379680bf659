{#- The SQL for each origin, which is what cells are made from.

    measure  a macro of (plan, measure) that gives the measure with
                 sql, merge  its value in a row of the origin, and its row in `_merges`
                 when        the conditions under which a row has it
                 weight      what a row weighs, if not 1
    known    the column that says when a row can be seen, if that is stored
    count    the aggregate that counts training rows
    has_value  the condition that a row has a value in the helper column {} -#}
{% macro _origin_sql(plan) %}
    {{ return({
        'rows': {
            'measure': dbt_encoders._measure_of_rows, 'known': none,
            'count': 'count(*)', 'has_value': '{} is not null',
        },
        'summary': {
            'measure': dbt_encoders._measure_of_summary, 'known': 'known_time',
            'count': 'cast(sum(counted_rows) as bigint)', 'has_value': 'target_n > 0',
        },
    }[plan.origin.name]) }}
{% endmacro %}

{#- A copy of a chain, whose measures have their SQL. -#}
{% macro _with_sql(plan, chain) %}
    {% set measures = dbt_encoders._each(dbt_encoders._origin_sql(plan).measure, chain.measures, before=[plan]) %}
    {{ return(dict(chain, measures=measures)) }}
{% endmacro %}

{% macro _measure_of_rows(plan, measure) %}
    {% set row, tally, weight = plan.tables.measures[measure.kind], measure.tally, measure.weight %}
    {% set y = tally.y.name if tally.y else none %}
    {{ return(dict(measure,
        sql=row.sql.format(
            y=y, weighed_y='{} * {}'.format(weight, y) if weight else y,
            counted=tally.counted.name if tally.counted else none,
            known=dbt_encoders._known_time(tally.timing) if '{known}' in row.sql else none,
            now=dbt_encoders._fit_time(tally.timing) if '{now}' in row.sql else none,
            time_unit=tally.get('time_unit', '_enc_now_unit')),
        when=[
            '{} in (0, 1)'.format(y) if 'binary' in measure.bounds,
            'abs({}) <= 1e100'.format(y) if 'finite' in measure.bounds,
            '{0} > 0 and {0} <= 1e100'.format(weight) if weight,
        ] | select | list,
        weight=none if 'unweighed' in row else weight,
    )) }}
{% endmacro %}

{#- For squares a stored cell is one row: it lies at its own mean, weighs as its rows do, and has squares inside. -#}
{% macro _measure_of_summary(plan, measure) %}
    {% set row = plan.tables.measures[measure.kind] %}
    {% set now = dbt_encoders._fit_time(measure.tally.timing) if '{now}' in row.summary else none %}
    {{ return(dict(measure,
        sql=row.summary.format(now=now, time_unit='_enc_now_unit', float=plan.traits.float),
        merge=plan.tables.merges[row.merge].get('stored', row.merge),
        when=[
            'key_id = {}'.format(measure.key_id) if measure.key_id is not none,
            'target_id = {}'.format(measure.tally_id) if measure.tally_id is not none,
        ] | select | list,
        weight='target_n' if 'inner_squares' in row else none,
        inner_squares=row.get('inner_squares'),
        distance=row.get('distance'),
    )) }}
{% endmacro %}
