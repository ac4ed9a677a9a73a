"""The `shorttime` command: argument parsing, and nothing else."""

import io
import sys
from typing import Any

import click

from .. import __version__
from ..core.checks import InputError
from .cluster import cluster
from .course import check, download, lab


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Bad input or an unusable path is the user's to mend, so it gets a message and no traceback."""
        try:
            return super().invoke(ctx)
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[lab, check, download, cluster],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="shorttime")
def main() -> None:
    """Learn, check and use the clustering of short gene-expression time series."""
    # A Windows pipe cannot encode "ε", and that must not fail a run that has succeeded.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
