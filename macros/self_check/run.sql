{#- Prints a line for each check, and fails if any did. -#}
{% macro _run_self_check(queries, guards) %}
    {% set verdicts, broken = [], [] %}
    {% for name, query in queries.items() %}
        {% set sql = dbt_encoders._self_check_sql(query) %}
        {% set attempt = dbt_encoders._attempt_query(sql) %}
        {% set rows = run_query(sql).rows if attempt.failed is none else attempt.rows %}
        {% do broken.extend([name] if attempt.failed else []) %}
        {% for check, expected in query.expected.items() %}
            {% set problem = 'the query failed' if attempt.failed
                else dbt_encoders._first_difference(rows, loop.index0, expected) %}
            {% do verdicts.append(dbt_encoders._print_verdict('FAIL' if problem else 'ok', check, problem)) %}
        {% endfor %}
    {% endfor %}

    {#- An error counts only if the same query ran on good data, and the connection still works. -#}
    {% for check, guard in guards.items() %}
        {% set failed = none if guard.query in broken
            else dbt_encoders._attempt_query(dbt_encoders._self_check_sql(queries[guard.query], guard)).failed %}
        {% if failed is none %}
            {% set reason = 'the query fails on good data too' if guard.query in broken
                else 'this dbt cannot go on after an error' %}
            {% do verdicts.append(dbt_encoders._print_verdict('skip', check, reason)) %}
        {% elif failed %}
            {% do run_query('select 1 as is_connected') %}
            {% do verdicts.append(dbt_encoders._print_verdict('ok', check)) %}
        {% else %}
            {% do verdicts.append(dbt_encoders._print_verdict('FAIL', check, 'the query ran with no error')) %}
        {% endif %}
    {% endfor %}

    {% set tally = '{} of {} checks passed on {}'.format(verdicts.count('ok'), verdicts | length, adapter.type()) %}
    {% if broken %}
        {% do print(tally ~ '. Running the first failed query again, for its error:') %}
        {% do run_query(dbt_encoders._self_check_sql(queries[broken[0]])) %}
    {% endif %}
    {% if 'FAIL' in verdicts %}
        {% do exceptions.raise_compiler_error('dbt_encoders: only ' ~ tally
            ~ ". Do not trust its encodings until the others do: "
            "see 'Adding an engine' in the package's docs/engines.md for how to replace a dialect macro") %}
    {% endif %}
    {% do print(tally ~ '. Not checked: the wording of errors, storing tables, and large inputs.') %}
{% endmacro %}

{% macro _print_verdict(verdict, check, detail=none) %}
    {% do print((verdict ~ '    ')[:6] ~ check ~ (': ' ~ detail if detail else '')) %}
    {{ return(verdict) }}
{% endmacro %}

{#- Where the column at `position` is not `expected`, in words; or none. -#}
{% macro _first_difference(rows, position, expected) %}
    {% if rows | length != expected | length %}
        {{ return('{} rows, expected {}'.format(rows | length, expected | length)) }}
    {% endif %}
    {% for value in expected %}
        {% set got = rows[loop.index0][position] %}
        {% if not ((got | float - value) | abs < 0.000000001 if got is not none and value is number
            else got == value) %}
            {{ return('row {} has {}, expected {}'.format(loop.index, 'NULL' if got is none else got,
                'NULL' if value is none else value)) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
