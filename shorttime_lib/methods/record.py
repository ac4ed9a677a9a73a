"""A method's record, which the command, the forms, methods.txt and reruns all read."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec

import numpy as np

from ..core.checks import check_choice, check_integer, check_number
from ..core.clustering import Clustering

Arguments = ParamSpec("Arguments")
# Completes "Genes were grouped with …", from a result's settings and whether its clusters were tested.
Sentence = Callable[[dict[str, Any], bool], str]


@dataclass(frozen=True)
class Setting:
    """One keyword. Its `kind` is int, float, a tuple of choices, or None if the method checks it itself."""

    meaning: str
    kind: type | tuple[str, ...] | None
    zero: bool = False  # whether a number may be 0
    most: float = math.inf
    optional: bool = False  # whether it may be None
    slider: tuple[str, float, float, float] | None = None  # in the forms: label, low, high, step

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(value, np.random.Generator):
            value = int(value.integers(2**31))  # a number, so that the settings repeat the run
        if self.kind is None or (self.optional and value is None):
            return value
        if isinstance(self.kind, tuple):
            check_choice(name, value, self.kind)
        elif self.kind is int:
            check_integer(name, value, 0 if self.zero else 1, self.most)
        else:
            check_number(name, value, positive=not self.zero, maximum=self.most)
        return value


SHARED = {
    "epsilon": Setting(
        "the least log2 range of a gene", float, zero=True, slider=("threshold ε", 0.2, 3.2, 0.1)
    ),
    "min_size": Setting("the smallest cluster", int, slider=("minimum size", 5, 100, 5)),
    "n_clusters": Setting("the number of clusters", int, slider=("clusters", 2, 20, 1)),
    "null": Setting("the test of significance", ("robust", "exchangeable")),
    "alpha": Setting("the level of that test", float, most=1),
    "seed": Setting("for everything random", int, zero=True),
}


@dataclass(frozen=True)
class Method:
    name: str
    title: str  # as prose writes it
    sentence: Sentence
    function: Callable[..., Clustering]
    settings: dict[str, Setting]
    defaults: dict[str, Any]


def method(
    title: str, sentence: Sentence, **own: Setting
) -> Callable[[Callable[Arguments, Clustering]], Callable[Arguments, Clustering]]:
    """Give a function its `record`, check its settings before it runs, and note them in its result."""

    def with_record(function: Callable[Arguments, Clustering]) -> Callable[Arguments, Clustering]:
        call = signature(function)
        defaults = {name: parameter.default for name, parameter in list(call.parameters.items())[1:]}
        settings = {name: (SHARED | own)[name] for name in defaults}

        @wraps(function)
        def run(*args: Any, **kwargs: Any) -> Clustering:
            given = defaults | call.bind(*args, **kwargs).arguments
            values = {name: setting.checked(name, given[name]) for name, setting in settings.items()}
            result = function(**given | values)  # type: ignore[call-arg]
            return replace(result, method=title, settings=values | result.settings)

        vars(run)["record"] = Method(function.__name__, title, sentence, run, settings, defaults)
        return run

    return with_record
