"""An experiment's samples put to the linear model: each condition's courses, and the tests."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..core.courses import Courses
from ..core.table import Floats, Ints
from ..core.tails import q_values
from .model import Model

if TYPE_CHECKING:
    from .experiment import Experiment


def responders(experiment: Any, condition: str | None = None) -> pd.DataFrame:
    """Does each gene change over time? A row a gene, for an experiment or a table.

    `change` is the largest log2 change from the first time, or from the baseline, and `peak_time` its time.
    `p` and `q` are those of a moderated F test over all times, and NaN without replicates.
    """
    return (Courses.of(experiment) if condition is None else experiment.courses(condition)).responses()


class Responses:
    """The model of some conditions. Each question is put to the samples that it concerns, since another
    condition's noise may differ; conditions without replicates borrow that of all the others."""

    def __init__(self, experiment: "Experiment", conditions: tuple[str, ...]) -> None:
        self.experiment, samples = experiment, experiment.samples
        if any(map(experiment.has_replicates, conditions)):
            samples = samples[samples["condition"].isin(conditions)]
        values = experiment.values[samples.index].to_numpy()
        if experiment.baseline:
            # It enters as samples that read 0. That allows for the error of the reference, which all times
            # share.
            zeros = samples.drop_duplicates(["condition", "replicate"]).assign(time=0.0)
            samples, values = pd.concat([samples, zeros]), np.pad(values, ((0, 0), (0, len(zeros))))
        self.samples = samples = samples.assign(cell=samples.groupby(["condition", "time"]).ngroup())
        depths = np.log2(samples.get("size_factor", np.ones(len(samples))))
        self.model = Model(
            values,
            samples["cell"].to_numpy(),
            np.zeros((len(samples), 0)),
            None if experiment.ratios else np.asarray(depths),
            np.ones(len(samples), dtype=bool),
            pd.factorize(samples["condition"])[0],
        )

    def cells(self, condition: str, times: pd.Index) -> Ints:
        """The cells of a condition at these times, after that of the baseline if there is one."""
        own = self.samples[self.samples["condition"] == condition].groupby("time")["cell"].first()
        return own[[0.0, *times] if self.experiment.baseline else times].to_numpy()

    def courses(self, condition: str, times: pd.Index) -> Courses:
        model, cells = self.model, self.cells(condition, times)
        p = model.p(np.where(np.isin(model.cells, cells), cells[0], model.cells))
        cells = cells[-len(times) :]
        table = pd.DataFrame(model.means[:, cells], self.experiment.values.index, times)
        # Every condition gets as many draws as the best replicated, by taking its own again.
        draws = np.arange(self.experiment.samples.groupby(["condition", "time"]).size().max())
        places = np.column_stack(
            [np.flatnonzero(model.cells == cell).take(draws, mode="wrap") for cell in cells]
        )
        tests = np.column_stack([p, q_values(p)])
        return Courses(
            table, self.experiment.baseline, model.errors[:, cells], model.residuals[:, places], tests
        )

    def shape_p(self, first: str, second: str, times: pd.Index) -> Floats:
        """The test that a gene's courses in two conditions are parallel."""
        model, ours, theirs = self.model, self.cells(first, times), self.cells(second, times)
        merged = np.arange(model.cells.max() + 1)
        merged[theirs] = ours
        return model.p(merged[model.cells], np.column_stack([model.blocks, np.isin(model.cells, theirs)]))
