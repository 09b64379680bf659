{% macro _fit_info(fitted) %}
    {% set traits, checks = dbt_encoders._traits(), [] %}
    {% for condition, text, details in [['_enc_is_unknown = 1', dbt_encoders._unknown_format().text, []]]
        + dbt_encoders._identity_problems() + [['_enc_copies > 0', 'holds a key twice: it mixes two fits', []]] %}
        {% do checks.append(dbt_encoders._check(traits, condition, 'the fitted table {}. Fit again', [text])) %}
    {% endfor %}
    {% set is_output = "case when row_kind = 'output' then encoding end" %}
with
{{ dbt_encoders._fitted_source({'traits': traits}, fitted) }}
-- What the fitted table says of itself.
_enc_fit as (
    select
        {{ dbt_encoders._select_items([], dict(dbt_encoders._identity_facts(),
            _enc_as_of='max(as_of)', _enc_train_rows=dbt_encoders._stored_train_rows(), _enc_fit_id='max(fit_id)',
            _enc_is_unknown=dbt_encoders._unknown_format().sql,
            _enc_copies='count({0})\n    - count(distinct {0})'.format(is_output))) }}
    from _enc_fitted
),
-- Checks: the first problem with the fitted table, which the last `where` raises.
_enc_checks as (
    select {{ dbt_encoders._first_problem(checks, traits) | indent(4) }} as _enc_problem,
    from _enc_fit
),
select
    _enc_as_of as as_of,
    cast(_enc_train_rows as bigint) as train_rows,
    cast(_enc_fit_id as bigint) as fit_id,
from _enc_fit
where {{ dbt_encoders._guard() }}
{% endmacro %}
