{#- The choices that change a query's speed and never its values. docs/speed.md gives the measurements. -#}

{#- Whether the engine may run a CTE again at each use. -#}
{% macro _rereads(traits) %}
    {{ return(not traits.store_hint) }}
{% endmacro %}

{#- Whether all keys share their lookups, in one long table. A stored one is such a table already. -#}
{% macro _is_stacked(plan) %}
    {% set limit = plan.spec.get('stack_above', var('dbt_encoders_stack_above', plan.traits.stack_above)) %}
    {{ return(plan.origin.is_stored or plan.keys_by_id.values() | rejectattr('tokens') | list | length > limit | int) }}
{% endmacro %}

{#- materializes   what is computed once and kept:
        'nothing'   every step reads the input again
        'folds'     the input with its folds, which are dear to hash and must not change between reads
        'helpers'   the helper columns, since many lookups read them
        'numbered'  the input with its helper columns and a row number, by which values find their row
    keeps_columns  `_enc_rows` also holds the input's own columns, and the result is read from it. That takes a `*`
                   that can drop the helper columns again -#}
{% macro _strategies(plan) %}
    {% set traits = plan.traits %}
    {% set keeps_columns = traits.star_except is not none and 'attaches' in plan.verb %}
    {% set materializes = 'nothing' if not traits.store_hint
        else 'numbered' if keeps_columns and plan.lookups | rejectattr('source.kind', 'eq', 'rows') | list
        else 'helpers' if 'fitted' not in plan.verb and (not traits.star_except or plan.lookups | length > 8)
        else 'folds' if plan.inputs.values() | selectattr('kind', 'eq', 'fold') | list
        else 'nothing' %}
    {{ return({'keeps_columns': keeps_columns, 'materializes': materializes}) }}
{% endmacro %}

{#- Under point_in_time, the two tables each have a plan: the `events` teach, and the `rows` only ask. -#}
{% macro _plan_two_tables(plan) %}
    {% set asking = {} %}
    {% for id, input in plan.inputs.items() if input.asks %}
        {% do asking.update({id: input}) %}
    {% endfor %}
    {% set rows = dict(plan, inputs=asking, timings={}) %}
    {{ return({
        'events': dict(plan, source='_enc_event_source', rows='_enc_events', facts='_enc_event_facts', checks='_enc_event_checks',
            keeps_columns=false, materializes='nothing' if plan.materializes == 'nothing' else 'helpers'),
        'rows': dict(rows, typed=dbt_encoders._typed_columns(rows)),
    }) }}
{% endmacro %}
