{#- Options whose meaning has changed since a release, so that its stored tables have another signature.

    now     a text in the signature that the option has today
    stored  the condition on the stored `{signature}` that shows the older meaning
    step    what to do, as in the changelog -#}
{% macro _upgrade_steps() %}
    {{ return([
        {
            'now': '|tokens|unicode_words|',
            'stored': "{signature} like '%|tokens|words|%'",
            'step': 'To keep its values, write `tokens: ascii_words` in place of `tokens: words`',
        },
        {
            'now': ' statistic=woe smoothing=',
            'stored': "{signature} like '% statistic=woe%' and {signature} not like '% smoothing=%'"
                ~ "\nand {signature} not like '% inflection=%'",
            'step': 'To keep its values, write `smoothing: laplace` beside `statistic: woe`',
        },
    ]) }}
{% endmacro %}
