{#- An output with parents is put together from parts, each of which is planned like any other output. A level's value
    is (s + m * p) / (n + m) with its parent's value for p, which is `own + rest * p` for own = s / (n + m) and rest = m
    / (n + m). So the parts are those two for each level but the last parent, and then that parent's mean. An unseen
    level has own = 0 and rest = 1, and so gets its parent's value. Any other output is its own single part. -#}
{% macro _parts(spec, output, recipes) %}
    {% set parents = output.get('parents', 0) %}
    {% if not parents or not output.recipe.target %}
        {{ return([output]) }}
    {% endif %}

    {% set own = dict(output.recipe.settings, smoothing=output.recipe.smoothing) %}
    {% set wider = dbt_encoders._only(own, own | reject('in', ['unseen', 'nulls'])) %}
    {% set parts = [] %}
    {% for depth in range(parents + 1) %}
        {% set name = output.name if loop.first else '{}|{}'.format(output.name, depth) %}
        {% set settings, columns = own if loop.first else wider,
            output.columns if loop.first else output.columns[depth - parents - 1:] %}
        {% set rest = dict(settings, statistic='rest', **({'unseen': 0} if 'unseen' in settings else {})) %}
        {% for name, settings in ([[name, settings]] if loop.last
            else [[name, dict(settings, statistic='own')], [name ~ '|rest', rest]]) %}
            {% set id = settings | string %}
            {% do recipes.update({} if id in recipes else {id: dbt_encoders._recipe(settings, spec.tables)}) %}
            {% set recipe = recipes[id] %}
            {% set recipe = dict(recipe, parents=parents, id=recipe.id ~ parents) if recipe.nulls == 'keep'
                else recipe %}
            {% do parts.append({'name': name, 'columns': columns, 'recipe': recipe, 'place': output.place}) %}
        {% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}
