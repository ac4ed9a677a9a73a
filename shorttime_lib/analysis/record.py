"""settings.json, from which a run can be repeated."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .. import __version__
from ..core.checks import InputError
from .settings import IN_MEMORY, Settings

FORMAT = 2
SETTINGS_FILE = "settings.json"


def file_hash(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def settings_text(
    settings: Settings, hashes: dict[str, str], chosen: dict[str, Any], outputs: list[str]
) -> str:
    places = {path: str(Path(path).absolute()) for path in settings.inputs}
    record = {
        "format": FORMAT,
        "version": __version__,
        "libraries": {"numpy": np.__version__, "pandas": pd.__version__},
        "settings": vars(
            settings.moved(
                lambda source: places.get(source, source) if isinstance(source, str) else IN_MEMORY
            )
        )
        | {"options": settings.keywords()},
        "sha256": {places[path]: digest for path, digest in hashes.items()},
        "chosen": chosen,
        "outputs": outputs,
    }
    return json.dumps(record, indent=2, ensure_ascii=False, default=_plain) + "\n"


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else list(value)


def read_record(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON ({error}).") from None
    parts = {"format": int, "version": str, "settings": dict, "sha256": dict, "outputs": list}
    if isinstance(record, dict) and isinstance(record.get("format"), int) and record["format"] > FORMAT:
        raise InputError(f"{path} has format {record['format']}, which needs a newer version of shorttime.")
    if not (
        isinstance(record, dict) and all(isinstance(record.get(key), kind) for key, kind in parts.items())
    ):
        raise InputError(f"{path} was not written by shorttime cluster.")
    return record


def load_settings(path: Path) -> tuple[Settings, list[str]]:
    """A recorded run, and what to tell of it.

    An input that has moved is looked for beside the record, above it, and here.
    """
    path, record = path.absolute(), read_record(path)
    try:
        notes = _from_format_1(record) if record["format"] == 1 else []
        settings = Settings(**record["settings"])
        digests = {name: record["sha256"][name] for name in settings.inputs}
        settings.keywords()
    except (TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path.name} has a setting that cannot be used ({error}).") from None
    places = {}
    for name, digest in digests.items():
        base = name.replace("\\", "/").rpartition("/")[2]  # the record may come from another system
        candidates = [Path(name), path.parent / base, path.parent.parent / base, Path(base)]
        found = [place for place in candidates if place.is_file()]
        if not found:
            raise InputError(f"The run read {name}, which is gone. Put {base} beside {path.name}.")
        same = next((place for place in found if file_hash(place) == digest), None)
        if same is None:
            raise InputError(f"{found[0]} has changed since the run, so the run cannot be repeated.")
        places[name] = str(same)
    if record["version"] != __version__:
        notes.append(
            f"That run was made by version {record['version']}, so {__version__} may differ from it."
        )
    return settings.moved(lambda source: places.get(source, source)), notes


def _from_format_1(record: dict[str, Any]) -> list[str]:
    """Rewrite the record's settings. Those runs had no model of the samples, and MiMeSR had a second rule."""
    settings, options = record["settings"], record["settings"]["options"]
    plain = {
        "averaged": True,
        "block_column": "none",
        "normalise": "counts",
        "screen": False,
        "share_start": False,
    }
    if settings["method"] != "mimesr":
        settings |= plain
        return []
    compete, breadth, baseline = (options.pop(name, None) for name in ("compete", "breadth", "baseline"))
    if compete is None:
        refined = breadth not in (None, "both") or baseline is not None
        compete = options.get("seeds") != "input" and (options.get("tolerance") is None or refined)
    if not compete:
        options["tolerance"] = options.get("tolerance") or record.get("chosen", {}).get("tolerance")
        settings |= plain
        return []
    settings |= {
        "method": "patterns",
        "options": {"epsilon": options["epsilon"]},
        "resamples": 0,
    }
    return [
        "That run used MiMeSR with competing seeds, which `patterns` has replaced. So this run uses "
        "patterns, and its clusters differ."
    ]
