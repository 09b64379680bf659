{% set spec = var('example_pinned_spec') %}
{{ dbt_encoders.fit_transform(
    ref('example_pinned_rows'), dict(spec, encoders=spec.encoders + var('example_pinned_past_spec').encoders)
) }}
