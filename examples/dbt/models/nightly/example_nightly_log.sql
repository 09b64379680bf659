{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='flight_date') }}

-- The rows that were scored on every night that passed its tests.
-- depends_on: {{ ref('example_nightly_last_week') }}
select * from {{ ref('example_nightly_scored') }}
