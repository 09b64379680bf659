{#- The views of the past: by a row at its own time, and by a fit at `as_of`. -#}

{#- A timing says when a row can be seen, and when it looks back. rows/times.sql has the SQL for both.
    `time` and `known` are helper columns. Under point_in_time they come from two tables, so they are never the same. -#}
{% macro _plan_timing(plan, recipe) %}
    {% set time = dbt_encoders._plan_named_input(plan, 'time', recipe.time, asks='attaches' in plan.verb) %}
    {% set is_apart = recipe.known_at or 'learns_from' in plan.verb %}
    {% set known = dbt_encoders._plan_named_input(plan, 'known', recipe.known_at or recipe.time) if is_apart else time %}
    {% set timing = dbt_encoders._register(plan.timings, [time.name, known.name, recipe.delay, recipe.refresh] | string, {
        'time': time,
        'known': known,
        'known_at': known if recipe.known_at else none,
        'known_may_be_null': is_apart,
        'delay': recipe.delay,
        'refresh': recipe.refresh,
    }) %}
    {% do known.update({'delay': [known.get('delay', 0), recipe.delay] | max}) %}
    {% do time.update({} if recipe.is_temporal is none else {'has_units' if recipe.is_temporal else 'has_numbers': true}) %}
    {{ return(timing) }}
{% endmacro %}

{#- Equal for timings under which rows become known at the same times. -#}
{% macro _known_id(timing) %}
    {{ return([timing.known.name, timing.delay] | string) }}
{% endmacro %}

{#- How far back rows are seen: `length`, or without end. A half-life weighs a level's rows and not the prior's, and
    leaves out what is over 100 half-lives old. -#}
{% macro _lookback(recipe, side) %}
    {% set half_life = recipe.half_life if side == 'level' else none %}
    {{ return({'length': 100 * half_life if half_life else recipe.window, 'half_life': half_life}) }}
{% endmacro %}

{% macro _hold_out_future(plan, need) %}
    {% if 'time_unit' in need.reads.level %}
        {% set unit = dbt_encoders._plan_named_input(plan, 'time_unit', need.recipe.time, asks=true) %}
        {% do need.tally.update({'time_unit': unit.name}) %}
    {% endif %}
    {{ return({
        'view': dbt_encoders._past_view(plan, need, 'level'),
        'totals': dbt_encoders._past_view(plan, need, 'totals'),
        'constants': {'now': 'moment'},
    }) }}
{% endmacro %}

{#- A view along a timeline. It has a `lookback` where all its measures must share one.
    An engine's own sliding frames serve any number of windows in one lookup. They subtract the window from the time,
    which rounds as the other ways do only for whole microseconds. Counted values leave their window by themselves. -#}
{% macro _past_view(plan, need, side) %}
    {% set timing, counted, traits = need.tally.timing, need.tally.counted, plan.traits %}
    {% set lookback = dbt_encoders._lookback(need.recipe, side) %}
    {% set slides = traits.sliding_frames and not traits.distributed and need.recipe.is_temporal %}
    {% set candidates = (['sliding'] if slides and not lookback.half_life else []) + ['blocks']
        if lookback.length and not counted else (['spans'] if traits.distributed else []) + ['running'] %}
    {% set sight = dbt_encoders._first_sight(plan, candidates, need.reads[side]) %}
    {% set shared = lookback if counted or sight == 'blocks' else none %}
    {{ return({
        'sight': sight, 'units': ['_enc_moment'], 'timing': timing, 'lookback': shared, 'counted': counted,
        'id': [timing.number, shared, counted.name if counted else none] | string,
    }) }}
{% endmacro %}

{% macro _view_as_of(plan, need) %}
    {{ return({'sight': dbt_encoders._first_sight(plan, ['as_of'], need.reads.level), 'units': []}) }}
{% endmacro %}
