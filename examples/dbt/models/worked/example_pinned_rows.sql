-- In the seed, brackets protect empty text, the word null, leading zeros and trailing spaces.
-- It has no empty cell, which dbt-spark's session method would load as the text None.
select
    row_id,
    shop,
    tail,
    happened_at,
    response,
    replace(replace(nullif(bracketed_word, 'missing'), '[', ''), ']', '') as word,
    {{ dbt_encoders.fold('row_id', folds=97, seed=7) }} as row_fold,
    {{ dbt_encoders.split('row_id', {'train': 0.6, 'test': 0.4}, seed=7) }} as row_part
from {{ ref('example_pinned') }}
