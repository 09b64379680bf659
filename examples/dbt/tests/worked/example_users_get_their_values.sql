{% set methods = ['count', 'labelcount', 'target_mean', 'leave_one_out'] %}

with encoded as (
    {%- for part in ['train', 'test'] %}
    select row_id{% for method in methods %}, user_id_{{ method }}_encoded{% endfor %}
    from {{ ref('example_users_' ~ part ~ '_features') }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

-- A row that is missing, doubled or wrong does not have exactly one match.
select expected.row_id
from {{ ref('example_users_expected') }} as expected
left join encoded on expected.row_id = encoded.row_id
group by expected.row_id
having count(*) <> 1 or 1 <> sum(case when
    {%- for method in methods %}
    {{ 'and ' if not loop.first }}abs(encoded.user_id_{{ method }}_encoded - expected.expected_{{ method }}) < 1e-9
    {%- endfor %}
    then 1 else 0
end)
