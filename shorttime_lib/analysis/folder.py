"""Put results into a folder all at once or not at all, and never at the cost of someone else's file."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.checks import InputError, spell
from .record import SETTINGS_FILE, read_record


def replaceable(folder: Path, overwrite: bool) -> set[str]:
    """The files of an earlier run in `folder`, which its settings.json lists."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Results need a folder.")
    if not (folder / SETTINGS_FILE).exists():
        return set()
    try:
        outputs = read_record(folder / SETTINGS_FILE)["outputs"]
    except InputError:
        raise _not_ours(folder / SETTINGS_FILE) from None
    if not overwrite:
        raise InputError(
            f"{folder} already holds results. Choose another folder, or add {spell('overwrite')}."
        )
    return {path.name for path in folder.iterdir() if path.name in outputs and path.is_file()}


@contextmanager
def staged(folder: Path, overwrite: bool, inputs: Collection[str]) -> Iterator[Path]:
    """Yield an empty folder, whose files move to `folder` if the block ends well."""
    replaceable(folder, overwrite)
    folder = folder.resolve()
    # On the same file system, so that a move is a rename.
    nearest = next(place for place in (folder, *folder.parents) if place.exists())
    # Not a temporary folder of the system's making: on Windows, files would keep its private permissions.
    scratch = nearest / f".shorttime-{os.urandom(8).hex()}"
    new, old = scratch / "new", scratch / "old"
    try:
        new.mkdir(parents=True)
        yield new
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            new.rename(folder)
            return
        read = {Path(path).resolve() for path in inputs}
        ours = {name for name in replaceable(folder, overwrite) if folder / name not in read}
        names = sorted(path.name for path in new.iterdir())
        for name in names:
            if name not in ours and os.path.lexists(folder / name):
                raise _not_ours(folder / name)
        old.mkdir()
        _move_all(
            [(folder / name, old / name) for name in ours] + [(new / name, folder / name) for name in names]
        )
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    started = []
    try:
        for source, target in moves:
            started.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(started):
            if not os.path.lexists(source):
                target.rename(source)
        raise


def _not_ours(path: Path) -> InputError:
    return InputError(f"{path} is in the way, and is an input or no result of ours. Choose another folder.")
