"""Prose whose numbers are computed."""

from inspect import cleandoc

from IPython.display import Markdown, display


def say(text: str) -> None:
    """Show Markdown, so that a sentence built from results stays true when the data change."""
    display(Markdown(cleandoc(text)))
