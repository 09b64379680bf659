class SpecError(ValueError):
    """A spec or an argument is wrong. The text is the one that `dbt parse` would show."""
