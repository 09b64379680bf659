{{ config(materialized='view') }}

-- The flights to score. Nobody knows yet whether they will be late.
select
    flight_id,
    flight_date,
    carrier,
    tailnum,
    origin,
    dest
from {{ ref('example_flights') }}
where flight_date = cast('{{ var("example_day") }}' as date)
