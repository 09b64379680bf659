{#- The choices that change a query's speed and never its values. `make bench ARGS=plans` measures them. -#}

{#- Whether the engine may run a CTE again at each use. -#}
{% macro _rereads(traits) %}
    {{ return(not traits.store_hint) }}
{% endmacro %}

{#- Whether all keys share their lookups, in one long table. A stored one is such a table already. -#}
{% macro _is_stacked(plan, events) %}
    {% set limit = plan.spec.get('stack_above', var('dbt_encoders_stack_above', plan.traits.stack_above)) %}
    {% set keys = plan.keys_by_id.values() | rejectattr('tokens') | selectattr('events', 'eq', events) | list %}
    {{ return(plan.origin.is_stored or keys | length > limit | int) }}
{% endmacro %}

{#- Turning k keys back into one row tests every key for every output. Two steps of the root of k do less.
    None for one step. -#}
{% macro _keys_at_a_time(source) %}
    {% set keys = source['keys'] | length if source.kind == 'stack' else 0 %}
    {{ return((keys ** 0.5) | int if keys > 24 else none) }}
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
        else 'helpers' if 'fitted' not in plan.verb and not plan.sums
            and (not traits.star_except or plan.lookups | length > 8)
        else 'helpers' if plan.latest
        else 'folds' if plan.inputs.values() | selectattr('kind', 'eq', 'fold') | list
        else 'nothing' %}
    {{ return({'keeps_columns': keeps_columns, 'materializes': materializes}) }}
{% endmacro %}
