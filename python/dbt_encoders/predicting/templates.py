"""The models that `write_dbt` writes. `string.Template` fills each $name."""

FIT = """\
{{ config(materialized='table') }}

-- What the encodings learn from the training rows.
$as_of{{ dbt_encoders.fit($train, ${name}_spec()$fit_arguments) }}
"""

FEATURES = """\
{{ config(materialized='table') }}

-- The rows to score, with what the model reads.
{{ dbt_encoders.transform($score, ${name}_spec(), ref('${name}_fit')$events) }}
"""

PREDICTIONS = """\
{{ config(materialized='table') }}

-- $says
$depends_on{{ dbt_encoders.predict(ref('$relation'), ${name}_spec(), ${name}_estimator(), $part[
$terms
]) }}
"""

NIGHTLY = {
    "fits.sql": """\
{{ config(materialized='incremental', full_refresh=false, on_schema_change='append_new_columns') }}

-- Every fit that was made, to go back to. A repeated night has the same fit_id, and adds nothing.
select * from {{ ref('${name}_fit') }}
{%- if is_incremental() %}
where fit_id not in (select logged.fit_id from {{ this }} as logged)
{%- endif %}
""",
    "features.sql": """\
{{ config(materialized='table') }}

-- The rows to score, with what the model reads. The var ${name}_fit_id takes every value from an earlier fit.
-- depends_on: {{ ref('${name}_fit') }} {{ ref('${name}_fits') }}
{% if var('${name}_fit_id', none) is none %}
{{ dbt_encoders.transform($score, ${name}_spec(), ref('${name}_fit')$events) }}
{% else %}
{% set fits = '(select * from ' ~ ref('${name}_fits') ~ ') as fits' %}
{% set fit = '(select * from ' ~ fits ~ ' where fit_id = ' ~ var('${name}_fit_id') | int ~ ') as earlier' %}
{{ dbt_encoders.transform($score, ${name}_spec(), fit) }}
{% endif %}
""",
    "recent.sql": """\
{{ config(materialized='table') }}

-- The last nights that passed, to compare tonight with.
{{ dbt_encoders.recent(ref('${name}_features'), ${name}_spec(), log='${name}_log', period=$period) }}
""",
    "log.sql": """\
{{ config(materialized='incremental', full_refresh=false, on_schema_change='append_new_columns') }}

-- The features of every night that passed, from its first run that did, with the fit that made them.
-- depends_on: {{ ref('${name}_predictions') }}
select
    tonight.*,
    cast({{ var('${name}_fit_id', 0) | int or 'fit.fit_id' }} as bigint) as fit_id
from (select * from {{ ref('${name}_features') }}) as tonight
cross join (select max(fit_id) as fit_id from {{ ref('${name}_fit') }}) as fit
{%- if is_incremental() %}
where tonight.$period_column not in (select logged.$period_column from {{ this }} as logged)
{%- endif %}
""",
    "tests.yml": """\
models:
  - name: ${name}_features
    data_tests:
      - dbt_encoders.stable_values:
          name: ${name}_is_stable
          arguments:
            spec: "{{ ${name}_spec() }}"
            reference: ref('${name}_recent')
            period: $period_in_yaml
            max_psi: "{{ var('${name}_max_psi', 0.2) }}"
""",
}
