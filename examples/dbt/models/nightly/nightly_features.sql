{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: eb5d15bcc593dbb0 #}
{{ config(materialized='table') }}

-- The rows to score, with what the model reads. The var nightly_fit_id takes every value from an earlier fit.
-- depends_on: {{ ref('nightly_fit') }} {{ ref('nightly_fits') }}
{% if var('nightly_fit_id', none) is none %}
{{ dbt_encoders.transform(ref('nightly_newest'), nightly_spec(), ref('nightly_fit'),
    events={"flights": ref('nightly_flights')}) }}
{% else %}
{% set fits = '(select * from ' ~ ref('nightly_fits') ~ ') as fits' %}
{% set fit = '(select * from ' ~ fits ~ ' where fit_id = ' ~ var('nightly_fit_id') | int ~ ') as earlier' %}
{{ dbt_encoders.transform(ref('nightly_newest'), nightly_spec(), fit) }}
{% endif %}
