{{ config(materialized='view') }}

-- The feed: every flight before the day to score.
select
    tailnum,
    flight_date,
    carrier,
    distance,
    is_late
from {{ ref('example_flights') }}
where tailnum is not null and flight_date < cast('{{ var("example_day") }}' as date)
