{#- In a `microbatch` model dbt cuts each ref() and source() that has an `event_time` to the batch, so what is learned
    from one would be learned from a single batch. `relation` is none for an expression. -#}
{% macro _refuse_one_batch(macro_name, argument, relation) %}
    {% set learners = [
        'fit', 'fit_transform', 'fit_from_summary', 'sums', 'cross_validation', 'report', 'leave_one_out',
    ] %}
    {% set is_batch = model is defined and model and model.batch is defined and model.batch %}
    {% if is_batch and argument != 'previous' and (macro_name in learners or argument == 'events')
        and dbt_encoders._may_be_cut(relation) %}
        {% do dbt_encoders._refuse([(
            '{0}: in a `microbatch` model dbt cuts the input to one batch, so {0} would learn from that batch alone. '
            ~ 'Move it to a model of another kind{1}. Batch by batch, use summarize or transform'
        ).format(macro_name, ', or pass `{}` whole, as ref(...).render()'.format(argument) if argument else '')]) %}
    {% endif %}
{% endmacro %}

{#- A relation shows its filter, in its text too. The name of a CTE may stand for anything that the model reads. -#}
{% macro _may_be_cut(relation) %}
    {% set texts = [] %}
    {% if relation is none or (relation is string and modules.re.fullmatch('\\s*[^.\\s()]+\\s*', relation)) %}
        {% for each in model.refs if not dbt_encoders._is_read_whole(each.name) %}
            {% set names = [each.package, each.name] | select | list %}
            {% do texts.append(ref(*names, version=each.get('version')) | string) %}
        {% endfor %}
        {% for each in model.sources if not dbt_encoders._is_read_whole(each[1]) %}
            {% do texts.append(source(each[0], each[1]) | string) %}
        {% endfor %}
    {% else %}
        {% do texts.append(relation | string) %}
    {% endif %}
    {% set filter = "[(]select [*] from .* where .* >= .*'[0-9]{4}-.* and .* < " %}
    {{ return(modules.re.search(filter, texts | join('\n')) is not none) }}
{% endmacro %}

{#- Whether the model's own text calls `.render()` wherever it names that ref or source. -#}
{% macro _is_read_whole(name) %}
    {% set call = '[\'"]' ~ modules.re.escape(name) ~ '[\'"][^()]*[)]' %}
    {% set whole = modules.re.findall(call ~ '[.]render[(]', model.raw_code) | length %}
    {{ return(whole > 0 and whole == modules.re.findall(call, model.raw_code) | length) }}
{% endmacro %}
