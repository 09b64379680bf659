{#- The keys that may stand beside `from` under `derive`. A derived column has one of them.

    allowed  a macro of the key's value: what is allowed if it is wrong, and none if it is right
    read     a macro of the whole entry: its `kind` in `_derivations`, what that kind reads, and the details that are
             `signed`. Stored tables hold those, so they must never change
    beside   further keys that it takes, each with its `allowed` -#}
{% macro _derive_keys() %}
    {{ return({
        'tokens': {'allowed': dbt_encoders._form_tokens, 'read': dbt_encoders._read_tokens},
        'bins': {
            'allowed': dbt_encoders._form_bins, 'read': dbt_encoders._read_bins,
            'beside': {'special': dbt_encoders._form_special},
        },
        'part': {
            'allowed': dbt_encoders._form_part, 'read': dbt_encoders._read_part,
            'beside': {'zone': dbt_encoders._form_zone},
        },
        'buckets': {'allowed': dbt_encoders._form_buckets, 'read': dbt_encoders._read_buckets},
        'latest': {'allowed': dbt_encoders._form_latest, 'read': dbt_encoders._read_latest},
    }) }}
{% endmacro %}

{#- The ways to make levels from a column. derived/levels.sql has the SQL of each.

    role     what its source column is read as
    methods  the methods that take it, if not all
    learned  its levels depend on the training rows, so it has no past and no summary
    numbered its levels are whole numbers, and sort as such
    alone    the `options` that a method has for this column by itself, `unless` the entry sets one of those -#}
{% macro _derivations() %}
    {% set tokens = ['count', 'one_hot', 'target_mean', 'out_of_fold', 'past_only'] %}
    {{ return({
        'tokens': {'role': 'tokens', 'methods': tokens},
        'bins': {'role': 'number', 'numbered': true},
        'quantiles': {'role': 'number', 'numbered': true, 'learned': true},
        'part': {'role': 'time', 'numbered': true, 'alone': {
            'label': {'options': {'sort': 'own'}, 'unless': ['listed', 'sort', 'min_count', 'max_levels']},
        }},
        'buckets': {'role': 'level'},
        'latest': {'role': 'level'},
    }) }}
{% endmacro %}

{#- The kinds of helper column that serve only to derive levels from. -#}
{% macro _derived_from() %}
    {{ return(['binned', 'bits', 'clock']) }}
{% endmacro %}

{#- The values of `tokens` that are one word, each with its name in stored tables and exports. There `words` has always
    been the rule for ASCII. -#}
{% macro _named_splits() %}
    {{ return({'words': 'unicode_words', 'ascii_words': 'words', 'array': 'array'}) }}
{% endmacro %}

{#- How a row's tokens give its output. -#}
{% macro _aggregates() %}
    {{ return({'mean': '{sum} / nullif(count({x}), 0)', 'min': 'min({x})', 'max': 'max({x})', 'sum': '{sum}'}) }}
{% endmacro %}
