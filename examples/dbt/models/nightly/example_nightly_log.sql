{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='flight_date') }}

-- The rows that were scored on every night.
select * from {{ ref('example_nightly_scored') }}
