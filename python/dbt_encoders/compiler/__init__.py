"""The macros without dbt: the files that dbt loads, under plain Jinja."""
