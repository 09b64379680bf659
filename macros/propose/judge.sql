{#- Gives each column its `trials`, by the ending of their names: '' for its own levels, and those of its tokens. Then
    settles its kind by them, and finds the `crosses` that help. -#}
{% macro _judge(table) %}
    {% do table.update({'taken': table.names | map('lower') | list}) %}
    {% do dbt_encoders._size_sample(table) %}
    {% set columns = table.columns | rejectattr('kind', 'in', dbt_encoders._reasons() | list) | list %}
    {% set levels, tokens, ranges = [], [], [] %}
    {% for column in columns %}
        {% if column.kind in ['category', 'integer'] or (column.kind in ['tags', 'text', 'date']
            and column.family != 'array' and column.distinct < 0.8 * column.present) %}
            {% do levels.append({'columns': [column], 'rule': none, 'name': column.name}) %}
            {% do column.trials.update({'': levels[-1]}) %}
        {% endif %}
        {% for ending, rule in dbt_encoders._token_rules(column).items() if 'tokens' not in table.traits.lacks %}
            {% do tokens.append({'columns': [column], 'rule': rule,
                'name': dbt_encoders._derived_name(column, ending, table.taken)}) %}
            {% do column.trials.update({ending: tokens[-1]}) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_encoders._try_levels(table, levels) %}
    {% do dbt_encoders._try_tokens(table, tokens) %}
    {% do dbt_encoders._fit_lines(table, columns) %}
    {% for column in columns if column.kind == 'serial' or (column.kind == 'integer'
        and not dbt_encoders._is_small(column) and dbt_encoders._tells_more(table, column)) %}
        {% do ranges.append({'columns': [column]}) %}
        {% do column.update({'ranges': ranges[-1]}) %}
    {% endfor %}
    {% do dbt_encoders._try_levels(table, ranges, binned=true) %}
    {% for column in columns %}
        {% do column.update({'kind': dbt_encoders._judged_kind(table, column)}) %}
    {% endfor %}
    {% do table.update({'crosses': dbt_encoders._helpful_crosses(table)}) %}
{% endmacro %}

{% macro _derived_name(column, ending, taken) %}
    {% set name = dbt_encoders._new_name(taken, (column.name ~ '_' ~ ending) | lower) %}
    {{ return(column.name ~ name[column.name | lower | length:]) }}
{% endmacro %}

{#- A gain in R² that chance would rarely give, and that is worth a column. -#}
{% macro _helps(table, gain) %}
    {{ return(gain > [0.002, 8 / table.scored_rows] | max) }}
{% endmacro %}

{#- What a number's size explains, as a straight line or in ranges. -#}
{% macro _r2_by_size(column) %}
    {{ return([column.line_r2, column.get('ranges', {}).get('r2', 0)] | max) }}
{% endmacro %}

{#- Whether a number's levels tell clearly more than its size does, as those of a postcode do. -#}
{% macro _tells_more(table, column) %}
    {{ return(dbt_encoders._helps(table, column.trials[''].r2 - 1.5 * dbt_encoders._r2_by_size(column))) }}
{% endmacro %}

{% macro _judged_kind(table, column) %}
    {% set own = column.trials.get('') %}
    {% if not column.told and dbt_encoders._is_leak(table, column) %}
        {{ return('leak') }}
    {% endif %}
    {% if table.in_time and own and own.shared <= 1 and column.distinct > 2 and not column.told %}
        {#- It only moves forward, so the later rows share at most the level at the border with the earlier ones. -#}
        {% do column.trials.pop('') %}
        {% if column.kind in ['integer', 'category'] %}
            {{ return('number' if column.kind == 'integer' or 'number' in column else 'forward') }}
        {% endif %}
    {% endif %}
    {% if column.kind == 'integer' %}
        {{ return('code' if dbt_encoders._tells_more(table, column) else 'number') }}
    {% elif column.kind == 'serial' %}
        {{ return('number' if dbt_encoders._helps(table, dbt_encoders._r2_by_size(column)) else 'id') }}
    {% elif column.kind == 'name' %}
        {{ return('text' if dbt_encoders._helps(table, column.trials.get('gram', {}).get('r2', 0)) else 'id') }}
    {% elif column.kind in ['tags', 'text'] and not column.trials and 'number' not in column %}
        {{ return('unsplit' if 'tokens' in table.traits.lacks else 'id') }}
    {% endif %}
    {{ return(column.kind) }}
{% endmacro %}

{#- Pairs of the six best categories. Trees find those of two small ones by themselves. -#}
{% macro _helpful_crosses(table) %}
    {% set singles, pairs, helpful = [], [], [] %}
    {% for column in table.columns if column.kind in ['category', 'code'] %}
        {% do singles.append(dict(column.trials[''], rank=-column.trials[''].r2 | round(9))) %}
    {% endfor %}
    {% set best = (singles | sort(attribute='rank'))[:6] %}
    {% for one in range(best | length) %}
        {% for other in range(one + 1, best | length)
            if best[one].columns[0].distinct * best[other].columns[0].distinct > 200 %}
            {% do pairs.append([one, other]) %}
        {% endfor %}
    {% endfor %}
    {% for trial in dbt_encoders._try_crosses(table, best, pairs) if dbt_encoders._helps(table, trial.gain / 3) %}
        {% do helpful.append(trial) %}
    {% endfor %}
    {{ return(helpful) }}
{% endmacro %}
