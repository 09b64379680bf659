{{ config(materialized='view') }}

select *
from {{ ref('example_nightly_log') }}
where flight_date between date '{{ var("example_day") }}' - 7 and date '{{ var("example_day") }}' - 1
