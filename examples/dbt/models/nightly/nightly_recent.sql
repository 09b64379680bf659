{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 3379d28f75953979 #}
{{ config(materialized='table') }}

-- The last nights that passed, to compare tonight with.
{{ dbt_encoders.recent(ref('nightly_features'), nightly_spec(), log='nightly_log', period="cut_off") }}
