{#- The features in the last `periods` of `log` before those of `relation`. They are counted and not dated, so a broken
    feed never outlasts them. An output that the log lacks is NULL, and with no log there are no rows.
    Where the log numbers its runs in `logged_run`, a period's last run stands for it. -#}
{% macro _recent(relation, spec, log, period, periods) %}
    {% set traits, optional = spec.traits, [] %}
    {#- So that a name may be a keyword. -#}
    {% set quote = spec.quote or traits.bare_case is none %}
    {% set run = {'name': 'logged_run', 'type': 'bigint', 'alias': '_enc_run'} %}
    {% set column = dbt_encoders._column(period, spec) %}
    {% for output in dbt_encoders._watched(spec, period, true) %}
        {% do optional.append({'name': dbt_encoders._identifiers([output.name], traits, quote)[0],
            'type': traits.float, 'alias': '_enc_output' ~ loop.index, 'is_kept': output.is_kept}) %}
    {% endfor %}
with
-- Tonight's rows.
_enc_tonight as (
    select * from {{ relation }}
),
-- Their first period.
_enc_start as (
    select min({{ column }}) as _enc_first from _enc_tonight as _enc_source
),
-- The log of earlier periods.
_enc_earlier as {{ traits.inline_hint }}(
    select _enc_source.*, {{ column }} as _enc_period
    from {{ log or '_enc_tonight' }} as _enc_source
    where {{ column }} < (select _enc_first from _enc_start)
),
-- Its outputs. Where it lacks one, the name finds a NULL.
_enc_logged as (
    {{ dbt_encoders._optional_columns('_enc_earlier', ['_enc_period'], optional + [run]) }}
),
-- Each period's last run.
_enc_runs as (
    select *, max(_enc_run) over (partition by _enc_period) as _enc_last_run from _enc_logged
),
select
    _enc_period as {{ dbt_encoders._identifiers([period], traits, quote)[0] }},
    {% for output in optional %}
    {{ dbt_encoders._number(output.alias) if output.is_kept else 'cast({} as {})'.format(output.alias, traits.float) }}
        as {{ output.name }},
    {% endfor %}
from _enc_runs
where coalesce(_enc_run = _enc_last_run, true) and _enc_period >= (
    select min(_enc_period)
    from (
        select distinct _enc_period
        from _enc_earlier
        order by _enc_period desc
        limit {{ periods }}
    ) as last_periods
)
{% endmacro %}

{#- The table of the model `name`, or none before its first build. A `ref` would build it before the caller. -#}
{% macro _built_table(name) %}
    {% if not execute %}
        {{ return(none) }}
    {% endif %}
    {% set nodes = graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | selectattr('name', 'eq', name)
        | list %}
    {% do dbt_encoders._refuse([] if nodes
        else ['recent: `log` is {}. Allowed: the name of a model, without ref()'.format(dbt_encoders._shown(name))]) %}
    {{ return(adapter.get_relation(nodes[0].database, nodes[0].schema, nodes[0].alias)) }}
{% endmacro %}
