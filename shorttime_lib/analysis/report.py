"""HTML for the report and the forms, from the templates beside this file. They escape every text."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from ..core.words import a_fold, counted
from ..evaluate.enrichment import collapse_terms
from ..experiment.replicates import scatter
from ..plots.style import styled
from . import prose
from .figures import named_figures
from .methods_text import methods_paragraph
from .tables import cluster_table, fates


def render(template: str, macro: str, **values: Any) -> str:
    """One macro of one template."""
    return str(getattr(_TEMPLATES.get_template(f"{template}.html").module, macro)(**values))


def _cell(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return "" if pd.isna(cell) else f"{cell:,.0f}" if abs(cell) >= 100 else f"{cell:.3g}"
    return f"{cell:,}" if isinstance(cell, int) else str(cell)


@styled
def _png(figure: Figure) -> str:
    buffer = BytesIO()
    figure.savefig(buffer, format="png", dpi=100)
    return b64encode(buffer.getvalue()).decode()


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"cell": _cell, "png": _png, "file_name": lambda path: Path(path).name}
_TEMPLATES.globals |= {"prose": prose} | {
    helper.__name__: helper
    for helper in (
        a_fold,
        counted,
        collapse_terms,
        scatter,
        named_figures,
        cluster_table,
        fates,
        methods_paragraph,
    )
}
