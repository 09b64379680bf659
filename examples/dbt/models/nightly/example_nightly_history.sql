{{ config(materialized='view') }}

select *
from {{ ref('example_flights') }}
where flight_date < cast('{{ var("example_day") }}' as date)
