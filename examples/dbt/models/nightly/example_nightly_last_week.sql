{{ config(materialized='table') }}

-- The log is read without `ref`, so that it can be built after the test that compares tonight with this table.
{% set log = adapter.get_relation(this.database, this.schema, 'example_nightly_log') if execute else none %}
select * from {{ ref('example_nightly_scored') }}
where false
{%- if log and not flags.FULL_REFRESH %}
union all
select * from {{ log }}
where flight_date between date '{{ var("example_day") }}' - 7 and date '{{ var("example_day") }}' - 1
{%- endif %}
