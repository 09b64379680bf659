{#- What the whole table tells of each column: its `family`, the rows in which it is `present`, its `distinct` values,
    and the figures of its family. Text that holds numbers has their figures under `number`. -#}
{% macro _profile(table) %}
    {% set columns = [table.target] + ([table.time] if table.time else []) + table.columns | rejectattr('kind') | list
        + table.groups | selectattr('kind') | list %}
    {% do dbt_encoders._find_families(table, columns) %}
    {% do dbt_encoders._profile_texts(table, columns | selectattr('family', 'eq', 'text') | list) %}

    {% set asked = [] %}
    {% for column in columns %}
        {% set value = dbt_encoders._float_of(column, dbt_encoders._own(table, column), table.traits) %}
        {% if value %}
            {% set holder = column.get('number', column) %}
            {% do holder.update({'distinct': 0, 'present': 0, 'low': 0, 'high': 0, 'fractions': 0}) %}
            {% do asked.append([holder, value]) %}
        {% endif %}
    {% endfor %}
    {% do dbt_encoders._ask_each(table, asked, {
        'distinct': 'count(*)', 'present': 'sum(n)', 'low': 'min(x)', 'high': 'max(x)',
        'fractions': 'count(case when floor(x) <> x then 1 end)',
    }, '_enc_asked as (\nselect place, x, count(*) as n from _enc_stacked where x is not null group by place, x\n),',
        table.relation) %}
{% endmacro %}

{#- The families that a type's name settles. The engine is asked for the others, and calls what it does not know
    text. An `opaque` column is never read, since some engines cannot cast it. -#}
{% macro _families_by_type() %}
    {{ return({
        'opaque': '(struct|record|row|map|union|object|variant|super|json|xml|geo|blob|bytea|bytes|(var)?binary).*'
            ~ '|array.(struct|row|map|array).*|.*\\]\\[\\]',
        'number': '(u?(tiny|small|big|huge)?int(eger|[0-9]*)|float[0-9]*|real|double( precision)?'
            ~ '|(decimal|numeric|number)([(][0-9, ]*[)])?)',
        'duration': 'interval[^\\[]*|time(_ns|[(][0-9][)])?( without time zone)?',
    }) }}
{% endmacro %}

{% macro _find_families(table, columns) %}
    {% set figures, patterns = [[table, 'rows', 'count(*)']], dbt_encoders._families_by_type() %}
    {% do patterns.pop('duration') if not dbt_encoders._elapsed('x') else none %}
    {% for column in columns %}
        {% do column.update({'family': none, 'present': 0}) %}
        {% for family, pattern in patterns.items() if modules.re.fullmatch('(?is)' ~ pattern, column.type) %}
            {% do column.update({'family': family}) %}
        {% endfor %}
        {% if not column.family %}
            {% set sql = dbt_encoders._own(table, column) %}
            {% do figures.extend([
                [column, 'family', 'max(case when {} is not null then {} end)'.format(sql, dbt_encoders._family(sql))],
                [column, 'present', 'count({})'.format(sql)],
            ]) %}
        {% endif %}
    {% endfor %}
    {% do dbt_encoders._ask(table, figures, table.relation) %}
{% endmacro %}

{#- The float that a column holds, as SQL over `sql`, or none. Times are in days. -#}
{% macro _float_of(column, sql, traits) %}
    {% if column.family in ['number', 'boolean'] %}
        {{ return(dbt_encoders._number(sql)) }}
    {% elif column.family in ['date', 'timestamp'] %}
        {{ return('({}) / 86400000000e0'.format(dbt_encoders._instant(sql))) }}
    {% elif column.family == 'duration' %}
        {{ return(dbt_encoders._as_number(sql, '.', traits)) }}
    {% elif 'number' in column %}
        {{ return(dbt_encoders._number_in_text('cast({} as {})'.format(sql, traits.text), column.number.decimal,
            traits)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{#- The mean `length` of each text, and the mean number of each mark in it. -#}
{% macro _profile_texts(table, columns) %}
    {% set asked, float = [], table.traits.float %}
    {% for column in columns %}
        {% do asked.append([column, dbt_encoders._exact('cast({} as {})'.format(dbt_encoders._own(table, column),
            table.traits.text))]) %}
    {% endfor %}
    {% set figures = {
        'distinct': 'count(*)',
        'length': 'sum(cast(n as {}) * length(x)) / sum(n)'.format(float),
        'bare': 'count({})'.format(dbt_encoders._parse_number('trim(x)')),
        'padded': "count(case when substring(x, 1, 2) between '00' and '09' then 1 end)",
    } %}
    {% for mark in [' ', ',', ';', '|'] %}
        {% do figures.update({
            mark: "sum(cast(n as {}) * (length(x) - length(replace(x, '{}', '')))) / sum(n)".format(float, mark),
        }) %}
    {% endfor %}
    {% for decimal, name in {'.': 'by_point', ',': 'by_comma'}.items() %}
        {% set is_unread = "{} is null and trim(x) <> ''".format(name) %}
        {% do figures.update({
            'read' ~ decimal: 'count({})'.format(name),
            'unread' ~ decimal: 'sum(case when {} then n else 0 end)'.format(is_unread),
            'example' ~ decimal: 'min(case when {} then {} end)'.format(is_unread, dbt_encoders._text_order('x')),
        }) %}
    {% endfor %}
    {% set steps %}
_enc_texts as (
    select place, min(_enc_stacked.x) as x, count(*) as n
    from _enc_stacked
    where _enc_stacked.x is not null
    {#- Some engines ignore the spaces at a text's end. #}
    group by place, _enc_stacked.x || '|'
),
_enc_asked as (
    select
        *,
        {{ dbt_encoders._number_in_text('x', '.', table.traits) }} as by_point,
        {{ dbt_encoders._number_in_text('x', ',', table.traits) }} as by_comma,
    from _enc_texts
),
    {% endset %}
    {% do dbt_encoders._ask_each(table, asked, figures, steps, table.relation) %}

    {#- Numbers, but for a few marks such as `?`. Digits with a zero in front are codes. -#}
    {% for column in columns %}
        {% set decimal = ',' if column['read,'] > column['read.'] else '.' %}
        {% set read = column['read' ~ decimal] %}
        {% set is_mostly = read >= 3 and (read >= 0.8 * column.distinct or read + 2 >= column.distinct) %}
        {% if column.told == 'number' or (is_mostly and column.padded <= 0.02 * read) %}
            {% do column.update({'number': {
                'is_bare': column.bare >= read,
                'decimal': decimal, 'unread': column['unread' ~ decimal] | int, 'example': column['example' ~ decimal],
            }}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
