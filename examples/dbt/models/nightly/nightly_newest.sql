-- The same question for today. Nobody knows its answer yet.
{% set today = ["date '" ~ var('example_day') ~ "'"] %}
{{ dbt_encoders.labels(ref('nightly_flights'), dict(var('nightly_question'), cut_offs=today)) }}
