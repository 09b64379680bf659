{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: d07c9df38ca22bd2 #}
{{ config(materialized='table') }}

-- What the encodings learn from the training rows.
{% set as_of -%}
(select min(timed.cut_off) from (select * from {{ ref('nightly_newest') }}) as timed)
{%- endset %}
{{ dbt_encoders.fit(ref('nightly_history'), nightly_spec(), as_of=as_of, previous=nightly_codes(),
    events={"flights": ref('nightly_flights')}) }}
