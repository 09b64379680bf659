{% set checks = [
    ('fold', 'trained.row_fold'),
    ('label', 'trained.word_label_encoded'),
    ('label', 'served.word_label_encoded'),
    ('count', 'trained.word__tail_count_encoded'),
    ('count', 'served.word__tail_count_encoded'),
    ('out_of_fold', 'trained.word_out_of_fold_encoded'),
    ('past', 'trained.shop_past_only_encoded'),
    ('served_past', 'past.shop_past_only_encoded'),
] %}

with compared as (
    select
        pinned.row_id,
        -- In the seed, -1 stands for NULL.
        case
            when coalesce(trained.row_part, '') <> pinned.expected_part then 'trained.row_part'
            {%- for expected, got in checks %}
            when not abs(coalesce({{ got }}, -1) - pinned.expected_{{ expected }}) < 1e-9 then '{{ got }}'
            {%- endfor %}
        end as wrong_column
    from {{ ref('example_pinned') }} as pinned
    left join {{ ref('example_pinned_train_features') }} as trained on pinned.row_id = trained.row_id
    left join {{ ref('example_pinned_served_features') }} as served on pinned.row_id = served.row_id
    left join {{ ref('example_pinned_served_past') }} as past on pinned.row_id = past.row_id
)

select
    row_id,
    max(wrong_column) as differs_in
from compared
group by row_id
having count(*) <> 1 or count(wrong_column) > 0
