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

-- The features of every run that passed, with the fit that made them. A night's last run stands for it.
-- depends_on: {{ ref('${name}_predictions') }}
select
    tonight.*,
    cast({{ var('${name}_fit_id', 0) | int or 'fit.fit_id' }} as bigint) as fit_id,
    cast(earlier.runs + 1 as bigint) as logged_run
from (select * from {{ ref('${name}_features') }}) as tonight
cross join (select max(fit_id) as fit_id from {{ ref('${name}_fit') }}) as fit
{%- if is_incremental() %}
cross join (select coalesce(max(logged_run), 0) as runs from {{ this }}) as earlier
{%- else %}
cross join (select 0 as runs) as earlier
{%- endif %}
""",
    "tests.yml": """\
models:
  - name: ${name}_features
    data_tests:
      - ${name}_has_each_row_once:
          name: ${name}_is_whole
      - dbt_encoders.stable_values:
          name: ${name}_is_stable
          arguments:
            spec: "{{ ${name}_spec() }}"
            reference: ref('${name}_recent')
            period: $period_in_yaml
            max_psi: "{{ var('${name}_max_psi', 0.2) }}"
""",
}

EACH_ROW_ONCE = """\
{% test ${name}_has_each_row_once(model) %}
-- Fails where two rows share their id and night, or where there is no row.
select count(*) as row_count
from (select * from {{ model }}) as tonight
group by $ids
having count(*) > 1
{%- if not flags.EMPTY %}
union all
select row_count from (select count(*) as row_count from {{ model }}) as counted where row_count = 0
{%- endif %}
{% endtest %}
"""
