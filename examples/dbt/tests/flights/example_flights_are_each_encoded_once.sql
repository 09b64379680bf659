with encoded as (
    select flight_id from {{ ref('example_flights_train_features') }}
    union all
    select flight_id from {{ ref('example_flights_test_features') }}
)

select flights.flight_id
from {{ ref('example_flights') }} as flights
left join encoded on flights.flight_id = encoded.flight_id
group by flights.flight_id
having count(encoded.flight_id) <> 1
