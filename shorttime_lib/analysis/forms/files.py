"""Notebook 12's form: which files, and how to read them."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets

from ... import datasets
from ...core.shapes import time_unit
from ...experiment.build import NORMALISED
from ...experiment.scales import SCALES
from ...explorers.controls import menu, switch, text_box, wrapped
from ..settings import SHIPPED_SETS

FILES = {
    "files": ("table", "a file's path; several repeats with ; between"),
    "samples": ("sample sheet", "optional"),
    "genes": ("gene list", "optional; cluster these instead of the genes that respond"),
    "gene_sets": ("gene sets", f"optional; {SHIPPED_SETS} is built in"),
    "ontology": ("ontology", "optional; the OBO file for a GAF"),
}


class FileForm:
    """Calls `changed` when a file or a correction does. `values` are keywords of `Settings`."""

    def __init__(self, dataset: str, changed: Callable[[bool], None]) -> None:
        self._changed, self._quiet = changed, False
        self._folder = TemporaryDirectory(prefix="shorttime-")
        self._uploaded: dict[str, str] = {}
        self.paths = {name: text_box(label, hint, "620px") for name, (label, hint) in FILES.items()}
        self.uploads = {name: widgets.FileUpload(multiple=name == "files") for name in FILES}
        self.corrections = {
            "scale": menu(
                "the values are", "", {"(tell from the values)": ""} | {v: k for k, v in SCALES.items()}
            ),
            "times": text_box("times", "such as 0h, 30min, 2h"),
            "columns": text_box("columns to use", "such as A, B or first..last"),
            "gene_column": text_box("gene names in", "a column's name"),
            "condition_column": text_box("conditions in", "a column of the sample sheet, or none"),
            "block_column": text_box("blocks in", "columns such as donor, or none"),
            "relative_to": text_box("relative to", "a control arm, to take away"),
            "normalise": menu("normalise", NORMALISED[0], NORMALISED),
            "screen": switch("give bad samples no weight", True),
            "share_start": switch("share the first time", True),
            "baseline": menu(
                "ratios start from 0", "", {"(tell from the values)": "", "yes": True, "no": False}
            ),
            "sheet": text_box("workbook sheet", "its name"),
            "missing": menu(
                "missing values", "drop", {"leave the gene out": "drop", "interpolate": "interpolate"}
            ),
        }
        self._untouched = {name: control.value for name, control in self.corrections.items()}
        self._example_sets = not Path(dataset).is_file()
        self.paths["files"].value = self._example(dataset) if self._example_sets else dataset
        self.paths["gene_sets"].value = SHIPPED_SETS if self._example_sets else ""

        for name, upload in self.uploads.items():
            upload.add_class(f"shorttime-upload-{name}")
            upload.observe(lambda change, name=name: self._receive(name, change["new"]), "value")
        for control in (*self.paths.values(), *self.corrections.values()):
            control.observe(lambda change: self._edited(change["owner"]), "value")
        self.files_widget = widgets.VBox(
            [widgets.HBox([self.paths[name], self.uploads[name]]) for name in FILES]
        )
        self.corrections_widget = wrapped(self.corrections.values())

    @property
    def values(self) -> dict[str, Any]:
        values = {
            name: (box.value.strip() or None) if isinstance(box.value, str) else box.value
            for name, box in (self.paths | self.corrections).items()
        }
        table = values["files"] or ""
        names = [table] if table in self._uploaded else filter(None, map(str.strip, table.split(";")))
        paths = {name: self._path(path) if (path := values[name]) else None for name in FILES}
        return values | paths | {"files": list(map(self._path, names))}

    def _path(self, name: str) -> str:
        return self._uploaded.get(name) or str(Path(name).expanduser())

    def _keep(self, name: str, content: bytes) -> str:
        path = Path(self._folder.name, Path(name).name)
        path.write_bytes(content)
        self._uploaded[path.name] = str(path)
        return path.name

    def _example(self, dataset: str) -> str:
        table = datasets.load(dataset)
        header = [f"{time:g} {time_unit(table.columns)}" for time in table.columns]
        return self._keep(
            f"{dataset}.tsv", table.to_csv(sep="\t", header=header, lineterminator="\n").encode()
        )

    def _receive(self, name: str, files: tuple[Any, ...]) -> None:
        if files:
            self._quiet = True  # a new file may have the old one's name, so the box cannot be left to tell
            self.paths[name].value = "; ".join(
                self._keep(file["name"], bytes(file["content"])) for file in files
            )
            self._quiet = False
            self._edited(self.paths[name])

    def _edited(self, control: widgets.Widget) -> None:
        if self._quiet:
            return
        new_table = control is self.paths["files"]
        self._example_sets &= control is not self.paths["gene_sets"]
        if new_table:  # what was said about the last table must not be applied to this one unseen
            self._quiet = True
            for name, value in self._untouched.items():
                self.corrections[name].value = value
            if self._example_sets:
                self.paths["gene_sets"].value = ""
            self._quiet = False
        self._changed(new_table)
