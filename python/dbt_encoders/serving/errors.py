class ExportError(ValueError):
    """The rows are not one whole export of a version that can be read."""


class RowError(ValueError):
    """A row lacks a column, or holds a value whose level cannot be told."""
