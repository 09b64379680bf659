{{ config(
    materialized='incremental',
    incremental_strategy='delete+insert',
    unique_key='period'
) }}

with recent as (
    select *
    from {{ ref('example_nightly_history') }}
    {%- if is_incremental() %}
    -- The last three stored days are read again, for late rows and corrected targets.
    where flight_date > (
        select coalesce(max(period) - 3, date '1900-01-01') from {{ this }}
        where period < date '{{ var("example_day") }}'
    )
    {%- endif %}
),

summary as (
    {{ dbt_encoders.summarize('recent', var('example_nightly_spec'), 'flight_date') }}
)

select * from summary
