"""A user's whole run, from a table to a folder of results."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"run": ["Analysis", "analyse"], "forms.workbench": ["Workbench"]}
)
