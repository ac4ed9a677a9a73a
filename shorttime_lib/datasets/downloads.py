"""Find or fetch the three published files. A file is used only if its SHA-256 is the expected one."""

import hashlib
import os
from pathlib import Path

from ..core.checks import InputError

HOST = "https://raw.githubusercontent.com"
# File name: (repository/commit/folder, SHA-256)
FILES = {
    "gaschYHS.rda": (
        "bioc/gaschYHS/06aa4e87d1a9ea8964636ea8657ac876182a9ed2/data",
        "f61cf42ed7a11f989bc82724571275305ae345076eba8ede393a50be193098f9",
    ),
    "spospread.txt": (
        "anamdgr/R_MicroarrayGeneExpressionDataClustering/cf4aaf91fa31027e5b829ff77ee7517fe980ebc0",
        "e96c10355058e29c3603d96bc1d7b4fdecc065ac3d639aeb470051b0a4ac9a2f",
    ),
    "yeast_anycond001.txt.gz": (
        "phoenixding/idrem/0af1c1b848f53bb9c2a47347767deb41aa5bfa71/TFInput",
        "beff5a56919a5ce8ec34cf589599bd224e412b3245f3208c5b3a7a39a83bba7d",
    ),
}


def missing_downloads() -> list[str]:
    """The published files of which this machine has no intact copy. Never uses the network."""
    return [name for name in FILES if _intact_copy(name) is None]


def download_all() -> list[Path]:
    """Fetch the missing files, and return where all three are. One error covers all that cannot be had."""
    paths, problems = [], []
    for name in FILES:
        try:
            paths.append(fetch(name))
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n\n".join(problems))
    return paths


def fetch(name: str) -> Path:
    """A published file from SHORTTIME_DATA, else from the cache, else downloaded into the cache."""
    if path := _intact_copy(name):
        return path
    import pooch

    source, sha256 = FILES[name]
    url = f"{HOST}/{source}/{name}"
    store = pooch.create(_cache(), f"{HOST}/{source}", registry={name: sha256}, retry_if_failed=2)
    try:
        path = Path(store.fetch(name))
        path.chmod(0o644)  # pooch leaves it private, and a class may share one folder
        return path
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, OSError) else "what arrived has the wrong SHA-256"
        changed = "".join(f" {path} is not the published file." for path in _places(name) if path.exists())
        raise InputError(
            f"{name} could not be downloaded ({cause}).{changed}\n"
            f"Get {url}\nand put it, unchanged, in {_cache()} or in a folder named by the environment "
            f"variable SHORTTIME_DATA. Its SHA-256 is {sha256}."
        ) from error


def _cache() -> Path:
    import pooch

    return Path(pooch.os_cache("shorttime"))


def _places(name: str) -> list[Path]:
    folder = os.environ.get("SHORTTIME_DATA")
    return [*([Path(folder).expanduser() / name] if folder else []), _cache() / name]


def _intact_copy(name: str) -> Path | None:
    for path in _places(name):
        if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == FILES[name][1]:
            return path
    return None
