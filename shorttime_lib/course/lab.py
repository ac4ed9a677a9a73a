"""Open the course in JupyterLab."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..core import shipped

FIRST_NOTEBOOK = "00_start_here.ipynb"
MAX_UPLOAD_BYTES = 500_000_000


def copy_course(folder: Path) -> dict[Path, Path]:
    """Copy the notebooks that `folder` lacks. Return those from another release, each with its new copy."""
    folder.mkdir(parents=True, exist_ok=True)
    outdated = {}
    for source in sorted(shipped.NOTEBOOKS.glob("*.ipynb")):
        # The stamp of the shipped source stays in a notebook however much its owner edits it.
        stamp = json.loads(source.read_bytes())["metadata"]["shorttime"]["outputs_of"]
        names = (source.name, f"{source.stem}_{__version__}.ipynb", f"{source.stem}_{stamp}.ipynb")
        for target in (folder / name for name in names):
            if not target.exists():
                shutil.copyfile(source, target)
            if stamp.encode() in target.read_bytes():
                break
        if target.name != source.name:
            outdated[folder / source.name] = target
    return outdated


def lab_command(folder: Path, options: Sequence[str], first: str) -> list[str]:
    return [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{first}",
        # The course works with no network, so JupyterLab should not look for news or updates either.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        # An upload in notebook 12 is one message, and by default a message over 10 MB ends the connection.
        f"--ServerApp.tornado_settings={{'websocket_max_message_size': {MAX_UPLOAD_BYTES}}}",
        # In a container, root is often the only user.
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        *options,
    ]
