{# Written by dbt_encoders.write_dbt, which will not overwrite it once it is edited. Checksum: 2930b423c77f3334 #}
{% test nightly_has_each_row_once(model) %}
-- Fails where two rows share their id and night, or where there is no row.
select count(*) as row_count
from (select * from {{ model }}) as tonight
group by tonight.tailnum, tonight.cut_off
having count(*) > 1
{%- if not flags.EMPTY %}
union all
select row_count from (select count(*) as row_count from {{ model }}) as counted where row_count = 0
{%- endif %}
{% endtest %}
