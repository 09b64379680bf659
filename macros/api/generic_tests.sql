{#- While dbt parses a generic test it hides most macros, a spec that is kept in one among them. So a test's arguments
    are checked when it compiles. -#}

{% test unseen_share(model, spec, fitted, max, max_null=none, events=none) %}
    {% if execute %}
        {% do dbt_encoders._check_relation('unseen_share', 'fitted', fitted) %}
        {% do dbt_encoders._check_arguments('unseen_share', {'max': max | default(none), 'max_null': max_null}) %}
        {% set limits = [dbt_encoders._is_above(dbt_encoders._unseen_share(), max)]
            + ([] if max_null is none else [dbt_encoders._is_above('null_share', max_null)]) %}
{{ dbt_encoders._query(
    dbt_encoders._drift(model, dbt_encoders._read_spec(spec), fitted, events, ['unseen_share', 'null_share'],
        limits | join(' or '))
) }}
    {% endif %}
{% endtest %}

{% test stable(model, spec, fitted, max_psi=0.2, events=none) %}
    {% if execute %}
        {% do dbt_encoders._check_relation('stable', 'fitted', fitted) %}
{{ dbt_encoders._query(
    dbt_encoders._unstable_levels(model, dbt_encoders._read_spec(spec), fitted, max_psi, events)
) }}
    {% endif %}
{% endtest %}

{% test stable_values(model, spec, reference, max_psi=0.2, period=none) %}
    {% if execute %}
        {% do dbt_encoders._check_relation('stable_values', 'reference', reference) %}
        {% do dbt_encoders._check_arguments('stable_values', dict({} if period is none else {'period': period},
            **({'max_psi': none} if max_psi is none else {}))) %}
{{ dbt_encoders._query(
    dbt_encoders._compare(model, dbt_encoders._read_spec(spec), reference, max_psi, period)
) }}
    {% endif %}
{% endtest %}

{% test disjoint(model, column_name, other) %}
    {% if execute %}
        {% do dbt_encoders._check_relation('disjoint', 'other', other) %}
        {% do dbt_encoders._check_arguments('disjoint', {'column_name': column_name | default(none)}) %}
{{ dbt_encoders._query(
    dbt_encoders._shared_keys(model, other, dbt_encoders._as_list(column_name), dbt_encoders._traits())
) }}
    {% endif %}
{% endtest %}

{% test summary_matches(model, source, spec, period) %}
    {% if execute %}
        {% do dbt_encoders._check_relation('summary_matches', 'source', source) %}
        {% do dbt_encoders._check_arguments('summary_matches', {'period': period | default(none)}) %}
{{ dbt_encoders._query(
    dbt_encoders._stale_periods(model, source, dbt_encoders._read_spec(spec), period)
) }}
    {% endif %}
{% endtest %}
