"""The public macros, as their files declare them."""

from jinja2 import nodes

from dbt_encoders.compiler.files import MACROS, PREFIX, environment, exported


def parameters_of(macro):
    """Each parameter's default, or `...` if it has none."""
    defaults = [...] * (len(macro.args) - len(macro.defaults)) + [each.as_const() for each in macro.defaults]
    return dict(zip((each.name for each in macro.args), defaults, strict=True))


# A generic test is the macro `test_<name>`.
PUBLIC = {
    macro.name.removeprefix(PREFIX): parameters_of(macro)
    for file in sorted(MACROS.glob("api/*.sql"))
    for macro in environment().parse(exported(file.read_text("utf-8"))).find_all(nodes.Macro)
    if not macro.name.startswith(PREFIX + "_")
}
