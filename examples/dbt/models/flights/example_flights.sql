select
    flight_id,
    carrier,
    tailnum,
    origin,
    dest,
    distance,
    hour as departure_hour,
    make_date(year, month, day) as flight_date,
    -- NULL for a flight that was cancelled or diverted: it teaches nothing, and is still encoded.
    arr_delay >= 15 as is_late,
    {{ dbt_encoders.split('flight_id', {'train': 0.8, 'test': 0.2}) }} as part
from {{ source('dbt_encoders_examples', 'flights') }}
