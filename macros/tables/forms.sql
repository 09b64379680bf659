{#- The forms that an option's value can have.

    allowed  a macro of (value, the option's row): what is allowed if the value is wrong, and none if it is right
    read     a macro of (option, value): the entries of a recipe that it sets. By default, the value as it is
    signed   'name' for a column and 'texts' for level texts, which a signature packs
    items    for an option with an output for each item, a macro of (value, row) that gives each one's [name, value] -#}
{% macro _forms() %}
    {{ return({
        'boolean': {'allowed': dbt_encoders._form_boolean},
        'choice': {'allowed': dbt_encoders._form_choice},
        'number': {'allowed': dbt_encoders._form_number},
        'number_or_null': {'allowed': dbt_encoders._form_number_or_null, 'read': dbt_encoders._read_number_or_null},
        'integer': {'allowed': dbt_encoders._form_integer},
        'decimal': {'allowed': dbt_encoders._form_decimal},
        'suffix': {'allowed': dbt_encoders._form_suffix},
        'column': {'allowed': dbt_encoders._form_column, 'signed': 'name'},
        'columns': {'allowed': dbt_encoders._form_columns, 'read': dbt_encoders._read_columns},
        'kept': {'allowed': dbt_encoders._form_kept},
        'kinds': {'allowed': dbt_encoders._form_kinds},
        'keys': {'allowed': dbt_encoders._form_keys},
        'value': {'allowed': dbt_encoders._form_value, 'read': dbt_encoders._read_value, 'signed': 'texts'},
        'level': {'read': dbt_encoders._read_level, 'signed': 'texts'},
        'classes': {'allowed': dbt_encoders._form_classes, 'items': dbt_encoders._named_levels},
        'levels': {'allowed': dbt_encoders._form_levels, 'items': dbt_encoders._named_levels},
        'listed': {'allowed': dbt_encoders._form_listed, 'read': dbt_encoders._read_listed, 'signed': 'texts'},
        'combine': {'allowed': dbt_encoders._form_combine},
        'derive': {'allowed': dbt_encoders._form_derive},
        'aggregates': {'allowed': dbt_encoders._form_aggregates},
        'ranks': {'allowed': dbt_encoders._form_integer, 'items': dbt_encoders._named_ranks},
        'statistic': {'allowed': dbt_encoders._form_statistic, 'read': dbt_encoders._read_statistic},
        'statistics': {'allowed': dbt_encoders._form_statistics, 'items': dbt_encoders._named_statistics},
        'smoothing': {'allowed': dbt_encoders._form_smoothing, 'read': dbt_encoders._read_smoothing},
        'duration': {'allowed': dbt_encoders._form_duration, 'read': dbt_encoders._read_duration},
        'windows': {'allowed': dbt_encoders._form_windows, 'items': dbt_encoders._named_windows},
        'event_tables': {'allowed': dbt_encoders._form_event_tables},
        'where': {'allowed': dbt_encoders._form_where, 'read': dbt_encoders._read_where, 'signed': 'texts'},
        'fractions': {'allowed': dbt_encoders._form_fractions},
    }) }}
{% endmacro %}
