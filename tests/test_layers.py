"""Imports flow one way, as docs/development.md lists the layers."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "shorttime_lib"
LAYERS = [
    "__init__ __version__ core",
    "experiment",
    "io datasets simulate",
    "methods",
    "evaluate",
    "plots explorers",
    "analysis",
    "course",
    "papers",
    "cli __main__",
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def imported_parts(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}".split(".")[1] for alias in node.names)


def test_only_a_results_plot_method_imports_against_the_layers():
    against = {
        (path.relative_to(PACKAGE).as_posix(), part)
        for path in PACKAGE.rglob("*.py")
        for part in imported_parts(path)
        if DEPTH[part] > DEPTH[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
    }
    assert against == {("core/clustering.py", "plots"), ("evaluate/conditions.py", "plots")}


def test_the_course_and_the_papers_know_nothing_of_a_users_analysis():
    paths = [*PACKAGE.glob("course/**/*.py"), *PACKAGE.glob("papers/**/*.py")]
    assert [path.name for path in paths if "analysis" in imported_parts(path)] == []


def test_notebooks_import_only_from_the_short_paths():
    text = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.parent.glob("notebooks/*.ipynb"))
    assert set(re.findall(r"(?:from|import) shorttime_lib([\w.]*)", text)) == {
        "",
        ".course",
        ".papers",
        ".analysis",
    }
