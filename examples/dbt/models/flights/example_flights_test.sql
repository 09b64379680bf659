{{ config(materialized='view') }}

select *
from {{ ref('example_flights') }}
where part = 'test'
