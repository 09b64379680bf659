-- The aircraft that were flying at each past cut-off, and whether they were late in the week after it.
with asked as (
    {{ dbt_encoders.labels(ref('nightly_flights'), var('nightly_question')) }}
)

select * from asked
where will_be_late is not null
