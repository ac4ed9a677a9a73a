"""The commands that serve the course. Each imports what it needs, to keep the others' start quick."""

import os
import subprocess
from collections import Counter
from pathlib import Path

import click

from ..core import shipped
from ..datasets import download_all


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTERLAB OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open the course in JupyterLab.

    The notebooks are first copied to DIR (default: shorttime-course), never over a file that is there.
    In a checkout, without DIR, its own notebooks are opened.

    \b
    Examples:
      shorttime lab
      shorttime lab my-course --no-browser --port 8890
    """
    from ..course.lab import FIRST_NOTEBOOK, copy_course, lab_command

    if arguments and not arguments[0].startswith("-"):
        folder, arguments = Path(arguments[0]), arguments[1:]
    else:
        folder = Path("shorttime-course") if shipped.INSTALLED else shipped.NOTEBOOKS
    outdated = copy_course(folder)
    for old, new in outdated.items():
        click.echo(f"Your {old.name} is from an older release and may not run. The new one is {new.name}.")
    command = lab_command(folder, arguments, outdated.get(folder / FIRST_NOTEBOOK, Path(FIRST_NOTEBOOK)).name)
    if os.name == "posix":
        os.execv(command[0], command)  # so that Ctrl-C and other signals reach JupyterLab itself
    raise SystemExit(subprocess.call(command))


@click.command()
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(notebooks: tuple[Path, ...]) -> None:
    """Run NOTEBOOKS (default: the whole course) headless, and move every control."""
    from ..course.run import check_notebooks, course_notebooks

    tally: Counter[str] = Counter()
    for path, (outcome, detail) in check_notebooks(notebooks or course_notebooks()):
        tally[outcome] += 1
        click.echo(f"{outcome:8}{path.name}  ({detail})")
    click.echo(f"{tally['passed']} passed, {tally['failed']} failed, {tally['skipped']} skipped")
    raise SystemExit(bool(tally["failed"]))


@click.command()
def download() -> None:
    """Get the published data files ahead of a class."""
    for path in download_all():
        click.echo(path)
