"""Notebook 12: from an upload to a download, with no code to write."""

import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from ...core.checks import InputError, spelling
from ...core.clustering import Clustering
from ...explorers.base import Explorer
from ...explorers.clusters import explore_clusters, method_menu, setting_slider
from ...explorers.controls import menu, text_box
from ...methods import METHODS
from ...plots.genes import gene_panels
from ..report import render
from ..run import Analysis, opened
from ..settings import FIGURE_FORMATS, Settings
from ..tables import FATES
from .files import FileForm

ALL = "all, compared"
ARCHIVE = "shorttime-results"
_html = partial(render, "forms")


class Workbench:
    """Four panels that share one experiment: `files`, `clusters`, `gene` and `download`."""

    def __init__(self, dataset: str = "starvation_sample", epsilon: float | None = None) -> None:
        self.explorer: Explorer | None = None
        self._opened: Analysis | None = None
        self._shown: Analysis | None = None
        self._kept = {"epsilon": epsilon} if epsilon else {}
        self._first_epsilon: float | None = None
        self.form = FileForm(dataset, self._read)
        self.method = method_menu()
        self.condition = menu("condition", ALL, [ALL])
        self.name = text_box("gene", "type a name and press Enter")
        self.figures = menu("figures as", "svg", {kind.upper(): kind for kind in FIGURE_FORMATS})
        self.button = widgets.Button(description="Prepare the results", layout={"width": "200px"})
        self.status, self.hint, self.answer, self.gene_picture, self.link = (
            widgets.HTML(layout={"max_width": "860px"}) for _ in range(5)
        )
        self._stage = widgets.VBox()
        self.files = widgets.VBox([self.form.files_widget, self.status, self.form.corrections_widget])
        self.clusters = _Panel(self, [widgets.HBox([self.method, self.condition]), self.hint, self._stage])
        self.gene = widgets.VBox([self.name, self.answer, self.gene_picture])
        self.download = widgets.VBox([widgets.HBox([self.figures, self.button]), self.link])

        self._read(new_table=False)
        self.method.observe(self._rebuild, "value")
        self.condition.observe(self._rebuild, "value")
        self.name.observe(self._show_gene, "value")
        self.figures.observe(self._moved, "value")
        self.button.on_click(self._prepare)

    def analysis(self) -> Analysis | widgets.HTML:
        """The analysis that the forms describe, or else the question that they are asking."""
        return self._shown or (self.hint if self._opened else self.status)

    @contextmanager
    def _problems_to(self, place: widgets.HTML) -> Iterator[None]:
        labels = {name: box.description for name, box in (self.form.paths | self.form.corrections).items()}
        try:
            with spelling(lambda name: f"“{labels.get(name, name.replace('_', ' '))}”"):
                yield
        except (InputError, OSError) as error:
            place.value = _html("problem", error=error)

    def _read(self, new_table: bool) -> None:
        self._opened, self.condition.options, self.status.value = None, [ALL], "Reading…"
        with self._problems_to(self.status):
            analysis = opened(Settings(**self.form.values))
            self.status.value, names = _html("status", analysis=analysis), analysis.experiment.conditions
            self.condition.options = [ALL, *names] if len(names) > 1 else [ALL]
            self.condition.layout.display = None if len(names) > 1 else "none"
            self._opened = analysis
        self._rebuild(afresh=new_table)

    def _rebuild(self, _change: object = None, afresh: bool = False) -> None:
        """A new explorer, because the axes follow the data and the controls follow the method."""
        if self.explorer:
            if (epsilon := self.explorer.values["epsilon"]) != self._first_epsilon:
                self._kept = {"epsilon": epsilon}  # her own choice, where a default is only one method's
            self.explorer.live.pop(self.explorer.widget.model_id)
            for widget in (self.explorer.widget, self.explorer.image, *self.explorer.controls.values()):
                widget.close()
        self._kept = {} if afresh else self._kept
        self.explorer, self._shown, self._stage.children = None, None, []
        self.hint.value = "Waiting for a table that can be read: see the message in step 1."
        if self._opened:
            with self._problems_to(self.hint):
                self.explorer = self._explore(self._opened)
                self._stage.children = [self.explorer.widget]
        self._show_gene()

    def _explore(self, read: Analysis) -> Explorer:
        method = METHODS[self.method.value]
        condition = None if self.condition.value == ALL else self.condition.value
        start = replace(read, settings=replace(read.settings, method=method.name, condition=condition))

        def cluster(_table: object, **values: Any) -> Clustering:
            self._shown, analysis = (
                None,
                start.retuned(**{name: value or None for name, value in values.items()}),
            )
            result, self._shown = analysis.clustering, analysis
            together = "The conditions are clustered together, so a gene counts once for each."
            self.hint.value = _html(
                "say", sentences=[result.limits, together if len(start.courses) > 1 else "", *start.remarks]
            )
            return result

        values = method.defaults | self._kept
        values["epsilon"] = values["epsilon"] or start.clustering.data.epsilon
        controls = {
            name: setting_slider(one, values[name]) for name, one in method.settings.items() if one.slider
        }
        explorer = explore_clusters(start.stacked, cluster, **controls)
        self._first_epsilon = explorer.values["epsilon"]
        for control in controls.values():
            control.observe(self._moved, "value")
        return explorer

    def _moved(self, _change: object = None) -> None:
        self.link.value = self.answer.value = ""  # they would tell of other settings
        if self._shown and self.name.value.strip():
            with self._problems_to(self.answer):
                gene, sentences = self._shown.experiment.find(self.name.value.strip()), []
                for name, result in self._shown.results.items():
                    row, where = result.lookup(gene), f" in {name}" if self._shown.comparison else ""
                    fate = (
                        f"is in {' and '.join(row['clusters'])}" if row["clusters"] else FATES[row["status"]]
                    )
                    odds = (
                        f", with probability {row['probability']:.2f}"
                        if row.get("probability", 0) > 0
                        else ""
                    )
                    sentences.append(f"{gene}{where} {fate}{odds}.")
                self.answer.value = _html("say", sentences=sentences)

    def _show_gene(self, _change: object = None) -> None:
        self._moved()
        self.gene_picture.value = ""
        if self._opened and self.name.value.strip():
            with self._problems_to(self.answer):
                experiment = self._opened.experiment
                gene = experiment.find(self.name.value.strip())
                figure = gene_panels(
                    experiment, {gene: ", ".join(experiment.annotations.loc[gene].dropna())[:90]}
                )
                self.gene_picture.value = _html("say", sentences=[], figure=figure)

    def _prepare(self, _button: object = None) -> None:
        if self._shown is None:
            self.link.value = "There is nothing to download yet: see the message in step 1 or 2."
            return
        self.link.value = "Working. This takes a few seconds…"
        with self._problems_to(self.link), TemporaryDirectory() as folder:
            self._shown.save(Path(folder, ARCHIVE), report=True, figures=self.figures.value)
            archive = Path(
                shutil.make_archive(str(Path(folder, ARCHIVE)), "zip", folder, ARCHIVE)
            ).read_bytes()
            self.link.value = _html(
                "link", name=ARCHIVE, base64=b64encode(archive).decode(), size=len(archive)
            )


class _Panel:
    """A box around the explorer of the moment, which shows that one's picture where no kernel runs."""

    def __init__(self, bench: Workbench, children: list[widgets.Widget]) -> None:
        self._bench, self._box = bench, widgets.VBox(children)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        live, explorer = self._box._repr_mimebundle_(**kwargs), self._bench.explorer
        if explorer is None:
            return live
        still = explorer._repr_mimebundle_(**kwargs)
        return {**still, **live, "text/plain": still["text/plain"]}
