{#- The keys of a question. `form` is a row of `_question_forms`, and a required key has an `example`. -#}
{% macro _question_keys() %}
    {{ return({
        'entity': {'form': 'columns', 'example': 'customer_id'},
        'time': {'form': 'column', 'example': 'ordered_at'},
        'cut_offs': {'form': 'cut_offs', 'example': '{first: 2025-01-01, every: {days: 28}}'},
        'active': {'form': 'duration', 'above_zero': true},
        'horizon': {'form': 'duration', 'above_zero': true, 'example': '{days: 28}'},
        'targets': {'form': 'targets', 'example': '{churned: no_event}'},
        'where': {'form': 'where'},
        'until': {'form': 'moment'},
        'quote': {'form': 'boolean'},
    }) }}
{% endmacro %}

{% macro _question_forms() %}
    {{ return(dict(dbt_encoders._forms(),
        targets={'allowed': dbt_encoders._form_targets},
        moment={'allowed': dbt_encoders._form_moment},
        cut_offs={'allowed': dbt_encoders._form_cut_offs})) }}
{% endmacro %}

{#- A target is a statistic of `history` over the horizon. These are made from its count, and those `of_column` are the
    statistics of their own names. -#}
{% macro _target_kinds() %}
    {{ return({
        'of_count': {
            'any_event': 'cast(case when {} > 0 then 1 else 0 end as bigint)',
            'no_event': 'cast(case when {} > 0 then 0 else 1 end as bigint)',
            'count': '{}',
        },
        'of_column': ['sum', 'mean', 'min', 'max'],
    }) }}
{% endmacro %}

{% macro _max_cut_offs() %}
    {{ return(10000) }}
{% endmacro %}
