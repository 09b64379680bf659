"""What a test reads of a model."""

import functools

import pytest

from harness.warehouse import Rows


class Built(Rows):
    """A model's rows, or else the `error` of the first model that failed on the way to it. `sql` is its compiled text,
    and `name` is its table in `project`."""

    def __repr__(self):
        return f"<{self.name}>"

    @functools.cached_property
    def table(self):
        if self.error is not None:
            pytest.fail(f"The model was not built:\n{self.error}", pytrace=False)
        return self.project.read(self.name)

    @property
    def types(self):
        return self.table.types

    @property
    def rows(self):
        return self.table.rows
