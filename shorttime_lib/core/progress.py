"""A progress bar that appears only for work that turns out to be slow."""

from collections.abc import Collection, Iterator
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE_SECONDS = 1.0


def progress(items: Collection[Item], label: str) -> Iterator[Item]:
    """Yield the items. tqdm's own delay would still build a widget on every slider move."""
    start = monotonic()
    remaining = iter(items)
    for done, item in enumerate(remaining, 1):
        yield item
        if monotonic() - start > PATIENCE_SECONDS and done < len(items):
            from tqdm.auto import tqdm

            yield from tqdm(remaining, label, total=len(items), initial=done, leave=False, disable=None)
