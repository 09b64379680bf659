{#- All that differs between engines. docs/engines.md says how to add one.
    No macro reads the catalog, so each expression must compile for a column of any type. -#}

{#- The engine's habits, as data: these defaults, then what its `encoders_traits` returns.

    float, text         the 64-bit float type, and text of any length
    name_quote          what encloses a name; `escaped_name_quote` is how it is written inside one
    always_quote        quote every name; for engines where that leaves its case free
    bare_case           what becomes of a bare name: 'lower', 'upper' or 'kept'. With it, expressions take keywords
    max_name_bytes      the longest column name
    escaped_apostrophe  an apostrophe inside a literal; with none, chr(39) is used
    text_holds_nul      chr(0) is a character
    has_values          `values` can stand in `from`; else, with `has_structs`, an `unnest`; else `union all`
    star_except         the word that drops columns from `*`; with none, `cross join lateral` is used
    star_except_alone   that word cannot be followed by more columns
    renames_duplicates  the engine renames a duplicate column, so a guard must catch it
    joins_on_nulls      `is not distinct from` joins by hash
    inline_hint         the words after a CTE's `as` that inline it
    store_hint          those that store it. With none, folds are checked against a second read
    fence               a clause that keeps a subquery from being merged into its reader
    distributed         a cluster: running totals are split among workers, and hints for one machine are left out
    limit_broadcasts    a `limit` on the table of each fold's prior makes the engine broadcast it
    sliding_frames      a `range` frame takes an offset, a `rows` frame one from a column, and neither subtracts
    sorts_aggregates    an aggregate takes `order by`, and that is worth its cost
    spares_reads        `var_pop` in any order is better than another read of the input
    stack_above         stack a spec that has more keys than this; the var dbt_encoders_stack_above overrides it
    writes_like         the engine whose text for floats it has, by default the adapter's name
    lacks               'booleans' and 'tokens', where it cannot encode them, and 'latest_of_cte', where it cannot plan
                        a `latest` column over a CTE. `check_warehouse` passes over those -#}
{% macro _traits() %}
    {% set traits = {
        'float': 'double precision',
        'text': 'varchar',
        'name_quote': '"',
        'escaped_name_quote': '""',
        'always_quote': false,
        'bare_case': none,
        'max_name_bytes': none,
        'escaped_apostrophe': "''",
        'text_holds_nul': true,
        'has_values': true,
        'has_structs': false,
        'star_except': none,
        'star_except_alone': false,
        'renames_duplicates': false,
        'joins_on_nulls': false,
        'inline_hint': '',
        'store_hint': '',
        'fence': '',
        'distributed': true,
        'limit_broadcasts': false,
        'sliding_frames': false,
        'sorts_aggregates': false,
        'spares_reads': false,
        'stack_above': 64,
        'lacks': [],
    } %}
    {% do traits.update(adapter.dispatch('encoders_traits', 'dbt_encoders')()) %}
    {{ return(traits) }}
{% endmacro %}

{#- 'text', 'number', 'boolean', 'date', 'timestamp' or 'array'. -#}
{% macro _family(column) %}
    {{ return(adapter.dispatch('encoders_family', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- A value's level text, free of any collation. -#}
{% macro _text(column) %}
    {{ return(adapter.dispatch('encoders_text', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- Names the type and the settings that a value's level text depends on. NULL where it depends on none. -#}
{% macro _spelling(column) %}
    {{ return(adapter.dispatch('encoders_spelling', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- {condition, cause}: where a value's level text is also that of another value, and why. None if that cannot be. -#}
{% macro _ambiguity(column) %}
    {{ return(adapter.dispatch('encoders_ambiguity', 'dbt_encoders')(column)) }}
{% endmacro %}

{#- [condition, text] pairs that a hash takes in place of the level text. Each text is the level text under UTC and
    default settings, whatever the settings are, and holds no `~` or `|`. -#}
{% macro _hash_texts(column) %}
    {{ return(adapter.dispatch('encoders_hash_texts', 'dbt_encoders')(column)) }}
{% endmacro %}

{#- {word: SQL}, longest first: what the expressions above repeat for a column. The rows name each once, so it is for an
    engine where an item of a select can read an earlier one. -#}
{% macro _repeats(column) %}
    {{ return(adapter.dispatch('encoders_repeats', 'dbt_encoders')(column)) }}
{% endmacro %}

{#- The text, to be compared, grouped and joined by its bytes whatever its collation or the session's. -#}
{% macro _exact(text) %}
    {{ return(adapter.dispatch('encoders_exact', 'dbt_encoders')(text) | trim) }}
{% endmacro %}

{#- A character, from its code point and, beyond ASCII, the hex digits of its UTF-8. Engines differ only there. -#}
{% macro _character(code_point, utf8=none) %}
    {{ return('chr({})'.format(code_point) if code_point < 128
        else adapter.dispatch('encoders_character', 'dbt_encoders')(code_point, utf8) | trim) }}
{% endmacro %}

{#- A number or boolean as a 64-bit float. NULL for NaN, and for every other type. -#}
{% macro _number(column) %}
    {{ return(adapter.dispatch('encoders_number', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- A level text as a 64-bit float, infinities included. NULL for NaN, and for any other text that is no number. -#}
{% macro _parse_number(text) %}
    {{ return(adapter.dispatch('encoders_parse_number', 'dbt_encoders')(text) | trim) }}
{% endmacro %}

{#- A date, timestamp or ISO text as microseconds since 1970, in a float. UTC where it has no zone. -#}
{% macro _instant(column) %}
    {{ return(adapter.dispatch('encoders_instant', 'dbt_encoders')(column) | trim) }}
{% endmacro %}

{#- Eight hex digits of a text's md5, from digit `start`, as a bigint. -#}
{% macro _hash(text, start=1) %}
    {{ return(adapter.dispatch('encoders_hash', 'dbt_encoders')(text, start) | trim) }}
{% endmacro %}

{#- The remainder of a text's `_hash`. -#}
{% macro _hash_mod(text, divisor) %}
    {{ return(adapter.dispatch('encoders_hash_mod', 'dbt_encoders')(text, divisor) | trim) }}
{% endmacro %}

{#- True where the text `problem` is NULL. Otherwise it fails the query with that text. -#}
{% macro _passes(problem) %}
    {{ return(adapter.dispatch('encoders_passes', 'dbt_encoders')(problem) | trim) }}
{% endmacro %}

{#- An expression that sorts the text by code point. -#}
{% macro _text_order(text) %}
    {{ return(adapter.dispatch('encoders_text_order', 'dbt_encoders')(text) | trim) }}
{% endmacro %}

{#- The piece of a text at a position from 1, between `|` signs. -#}
{% macro _piece(text, position) %}
    {{ return(adapter.dispatch('encoders_piece', 'dbt_encoders')(text, position) | trim) }}
{% endmacro %}

{#- A condition for `where` that many rows may pass, however few the planner would expect. -#}
{% macro _broad_filter(condition) %}
    {{ return(adapter.dispatch('encoders_broad_filter', 'dbt_encoders')(condition) | trim) }}
{% endmacro %}

{#- The left sides of a join's several equalities, in a form that makes the engine match on all of them at once. -#}
{% macro _join_keys(keys) %}
    {{ return(adapter.dispatch('encoders_join_keys', 'dbt_encoders')(keys)) }}
{% endmacro %}

{#- One row for each of the texts: the `join` to add, and expressions for its `position` from 1 and its `text`. -#}
{% macro _unnest(texts) %}
    {{ return(adapter.dispatch('encoders_unnest', 'dbt_encoders')(texts)) }}
{% endmacro %}

{#- An aggregate with a row for each of the fractions, a list in SQL: the first sorted value that reaches that share of
    the rows. None where the engine has nothing quicker than a sort. -#}
{% macro _quantiles(value, fractions) %}
    {{ return(adapter.dispatch('encoders_quantiles', 'dbt_encoders')(value, fractions)) }}
{% endmacro %}

{#- A condition: the column is a 32-bit float, which `_number` widens with no change of value. -#}
{% macro _is_narrow(column) %}
    {{ return(adapter.dispatch('encoders_is_narrow', 'dbt_encoders')(column) | trim) }}
{% endmacro %}
