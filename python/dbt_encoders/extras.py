"""What to say when an optional dependency is missing."""

from importlib.util import find_spec


def require(extra: str, purpose: str, *modules: str) -> None:
    """Raise an ImportError that names the install command, unless all the `modules` of `extra` are there."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ImportError(
            f"{purpose} needs {' and '.join(missing)}. Install the package again with its extra `{extra}`, "
            f"as in: pip install 'PATH_OF_WHEEL_OR_CLONE[{extra}]'"
        )
