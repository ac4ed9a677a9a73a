"""The clustering methods. Each takes an unfiltered table and returns a `Clustering`."""

from importlib import import_module
from typing import Any

from ..core.checks import InputError, check_choice
from ..core.clustering import Clustering
from .record import Method

METHODS: dict[str, Method] = {
    name: getattr(import_module(f"{__name__}.{name}"), name).record
    for name in ("patterns", "mimesr", "astro", "mmbc", "stem", "fcv", "kmeans")
}
DEFAULT = next(iter(METHODS))


def method_named(name: str) -> Method:
    check_choice("method", name, METHODS)
    return METHODS[name]


def method_of(result: Clustering) -> Method:
    for method in METHODS.values():
        if method.title == result.method:
            return method
    raise InputError("This result is not from one of the library's methods, so it cannot be run again.")


def rerun(result: Clustering, **changes: Any) -> Clustering:
    """The result again, with other settings. A subset is cut anew from a rerun of the whole."""
    if result.origin:
        return rerun(result.origin[0], **changes).subset(genes=result.origin[1])
    return method_of(result).function(**{"table": result.data.courses, **result.settings, **changes})
