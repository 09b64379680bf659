{#- The ways to get from cells to what a row may see. seen/ has the SQL for each. A holdout lists those that it can use,
    quickest first, and takes the first that serves all of a statistic's measures. If none does, the plan refuses.

    also    the merges and `needs` that it serves, beside those that have `cells`
    only    the only merges that it serves
    is      the sight whose SQL it uses, if another's -#}
{% macro _sights() %}
    {{ return({
        'all': {'also': ['squares', 'distinct']},
        'as_of': {'also': ['distinct', 'squares', 'latest', 'earliest'], 'is': 'all'},
        'few_folds': {},
        'other_units': {},
        'each_fold': {'also': ['squares']},
        'sorted': {'only': ['rows', 'count', 'quantile']},
        'running': {'also': ['distinct', 'squares']},
        'sliding': {'is': 'running'},
        'spans': {'also': ['distinct']},
        'blocks': {'also': ['squares']},
        'ranks': {'also': ['squares']},
        'carried': {'only': ['latest', 'earliest']},
    }) }}
{% endmacro %}
