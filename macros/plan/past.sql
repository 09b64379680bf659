{#- The past, as a row sees it at its own time, and a fit at `as_of`. -#}

{#- A timing says when a row can be seen, and when it looks back. rows/times.sql has the SQL for both.

    time, known  helper columns of the rows that teach, which are those of the events `table` if there is one
    asked        the helper column of the time at which a row looks back, and `now` the column of a fit's.
                 A `latest` column is found before the rows have helper columns, so it never `asks` -#}
{% macro _plan_timing(plan, recipe, asks=true) %}
    {% set table, attaches = recipe.table, asks and 'attaches' in plan.verb %}
    {% set name = (plan.spec.events[table].time if table else none) or recipe.time %}
    {% set time = dbt_encoders._plan_named_input(plan, 'time', name, asks=attaches and not table, table=table) %}
    {% set filters = [] %}
    {% for filter in recipe.filters %}
        {% do filters.append(dict(filter, column=dbt_encoders._plan_columns(plan, [filter.column], table)[0])) %}
    {% endfor %}
    {% set known_at = dbt_encoders._plan_named_input(plan, 'known', recipe.known_at, table=table)
        if recipe.known_at else none %}
    {% set known = dbt_encoders._plan_input(plan, 'known', (known_at or time).columns, {'filters': filters}) if filters
        else known_at or time %}
    {% set dated = time.columns + (known_at.columns if known_at else []) %}
    {% set asked = dbt_encoders._plan_asked(plan, recipe, dated) if attaches and (table or known_at) else time %}
    {% set timing = dbt_encoders._register(plan.timings,
        [asked.name, known.name, recipe.delay, recipe.refresh] | string, {
        'table': table, 'time': time, 'known': known, 'known_at': known_at, 'asked': asked, 'dated': dated,
        'known_may_be_null': table or known.name != time.name, 'delay': recipe.delay, 'refresh': recipe.refresh,
        'now': dbt_encoders._plan_now(plan, dated),
    }) %}
    {% do known.update({'delay': [known.get('delay', 0), recipe.delay] | max}) %}
    {% do time.update({} if recipe.is_temporal is none
        else {'has_units' if recipe.is_temporal else 'has_numbers': true}) %}
    {{ return(timing) }}
{% endmacro %}

{#- A date does not say when in its day a row happened. So where one of the `dated` columns is a date, a row looks back
    from the start of its own day. -#}
{% macro _plan_asked(plan, recipe, dated) %}
    {% set time = dbt_encoders._plan_named_input(plan, 'time', recipe.time) %}
    {% set details = {'dated': [] if recipe.is_temporal is sameas false else dated if recipe.table else dated[1:]} %}
    {% set asked = dbt_encoders._plan_input(plan, 'asked', time.columns, details, asks=true) %}
    {% if recipe.table %}
        {% set events = plan.events[recipe.table] %}
        {% do events.asking.update({asked.name: asked}) %}
        {% do events.time_pairs.update({time.columns[0].label: [time.columns[0], dated[0]]}) %}
    {% endif %}
    {{ return(asked) }}
{% endmacro %}

{#- The same for `as_of`: the name of a column that holds it. -#}
{% macro _plan_now(plan, dated) %}
    {% if plan.as_of is none %}
        {{ return(none) }}
    {% endif %}
    {{ return('_enc_now' ~ dbt_encoders._register(plan.nows, dated | map(attribute='label') | join(' '),
        {'dated': dated}).number) }}
{% endmacro %}

{#- The columns of which the query asks whether they are dates. -#}
{% macro _dated_columns(plan) %}
    {% set inputs = plan.inputs.values() | selectattr('kind', 'eq', 'asked') | list %}
    {% set columns = (inputs + plan.nows.values() | list) | map(attribute='dated') | sum(start=[])
        + plan.latest.values() | map(attribute='timing.time.columns.0') | list
        + plan.timings.values() | selectattr('known_at') | map(attribute='known_at.columns.0') | list %}
    {{ return(columns | unique(attribute='label') | list) }}
{% endmacro %}

{#- A fit learns only from the rows whose `time` is before `now`. A summary notes each period's times for that. -#}
{% macro _plan_cuts(plan) %}
    {% if plan.spec.time and (plan.as_of is not none or 'stores' in plan.verb) %}
        {% set time = dbt_encoders._plan_named_input(plan, 'time', plan.spec.time) %}
        {% do plan.update({'cut': {'time': time, 'now': dbt_encoders._plan_now(plan, time.columns)}}) %}
    {% endif %}
    {% for events in plan.events.values() if plan.as_of is not none %}
        {% set times = events.inputs.values() | selectattr('kind', 'eq', 'time') | list %}
        {% do events.update({'cut': {'time': times[0], 'now': dbt_encoders._plan_now(plan, times[0].columns)}}
            if times | length == 1 else {}) %}
    {% endfor %}
{% endmacro %}

{#- How far back rows are seen: `length`, which counts rows where it is `in_rows`, or without end. A half-life weighs a
    level's rows and not the prior's, and leaves out what is over 100 half-lives old. -#}
{% macro _lookback(recipe, side) %}
    {% set half_life, rows = [recipe.half_life, recipe.last_rows] if side == 'level' else [none, none] %}
    {{ return({
        'length': 100 * half_life if half_life else rows or recipe.window, 'half_life': half_life,
            'in_rows': rows is not none,
    }) }}
{% endmacro %}

{% macro _hold_out_future(plan, need) %}
    {% if 'time_unit' in need.reads.level %}
        {% set unit = dbt_encoders._plan_named_input(plan, 'time_unit', need.recipe.time, asks=true) %}
        {% do need.tally.update({'time_unit': unit.name}) %}
        {% do plan.events[need.recipe.table].asking.update({unit.name: unit}) if need.recipe.table %}
    {% endif %}
    {{ return({
        'view': dbt_encoders._past_view(plan, need, 'level'),
        'totals': dbt_encoders._past_view(plan, need, 'totals'),
        'constants': {'now': 'moment'},
    }) }}
{% endmacro %}

{#- A view along a timeline. It has a `lookback` where all its measures must share one.
    An engine's own sliding frames serve any number of windows in one lookup. They subtract the window from the time,
    which rounds as the other ways do only for whole numbers. Counted values leave their window by themselves.
    Spans spread a common level over a cluster, but cost stages that several tables of events cannot spare. -#}
{% macro _past_view(plan, need, side) %}
    {% set timing, counted, traits = need.tally.timing, need.tally.counted, plan.traits %}
    {% set lookback = dbt_encoders._lookback(need.recipe, side) %}
    {% set slides = traits.sliding_frames and not traits.distributed and need.recipe.is_temporal
        and not lookback.half_life %}
    {% set candidates = ['ranks'] if lookback.in_rows
        else (['sliding'] if slides else []) + ['blocks'] if lookback.length and not counted
        else (['spans'] if traits.distributed and plan.spec.events | length < 2 else []) + ['running'] %}
    {% set sight = dbt_encoders._first_sight(plan, candidates + ['carried'], need.reads[side]) %}
    {% set shared = lookback if counted or sight in ['blocks', 'ranks', 'carried'] else none %}
    {{ return({
        'sight': sight, 'units': ['_enc_moment'], 'timing': timing, 'lookback': shared, 'counted': counted,
        'id': [timing.number, shared, counted.name if counted else none] | string,
    }) }}
{% endmacro %}
