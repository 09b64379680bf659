{#- The keys that may stand beside `from` under `derive`. A derived column has one of them.

    allowed  a macro of the key's value: what is allowed if it is wrong, and none if it is right
    read     a macro of the whole entry: its `kind` in `_derivations`, what that kind reads, and the details that are
             `signed`. Stored tables hold those, so they must never change
    beside   further keys that it takes, each with its `allowed` -#}
{% macro _derive_keys() %}
    {{ return({
        'tokens': {'allowed': dbt_encoders._form_tokens, 'read': dbt_encoders._read_tokens},
        'bins': {'allowed': dbt_encoders._form_bins, 'read': dbt_encoders._read_bins},
        'buckets': {'allowed': dbt_encoders._form_buckets, 'read': dbt_encoders._read_buckets},
    }) }}
{% endmacro %}

{#- The ways to make levels from a column. derived/levels.sql has the SQL of each.

    role     what its source column is read as
    methods  the methods that take it, if not all
    learned  its levels depend on the training rows, so it has no past and no summary -#}
{% macro _derivations() %}
    {% set tokens = ['count', 'one_hot', 'target_mean', 'out_of_fold', 'past_only'] %}
    {{ return({
        'tokens': {'role': 'tokens', 'methods': tokens},
        'bins': {'role': 'number'},
        'quantiles': {'role': 'number', 'learned': true},
        'buckets': {'role': 'level'},
    }) }}
{% endmacro %}

{#- The values of `tokens` that are one word, each with the name of its split. Stored tables, exports and the dialects
    use that name, and in them `words` has always been the rule for ASCII. -#}
{% macro _named_splits() %}
    {{ return({'words': 'unicode_words', 'ascii_words': 'words', 'array': 'array'}) }}
{% endmacro %}

{#- How a row's tokens give its output. -#}
{% macro _aggregates() %}
    {{ return({'mean': 'avg', 'min': 'min', 'max': 'max', 'sum': 'sum'}) }}
{% endmacro %}
