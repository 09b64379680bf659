{#- The ways to make levels from a column, under `derive`.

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

{#- How a row's tokens give its output. -#}
{% macro _aggregates() %}
    {{ return({'mean': 'avg', 'min': 'min', 'max': 'max', 'sum': 'sum'}) }}
{% endmacro %}
