"""Rimeur translates French poems into English verse, and writes poems of its own.

Importing it loads nothing heavy: the translator and the poet are fetched on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rimeur.api.brief import Brief
from rimeur.api.options import Options
from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza, to_json

__version__ = "0.1.0"
__all__ = [
    "Brief",
    "Line",
    "Options",
    "Poem",
    "Poet",
    "RimeurError",
    "Stanza",
    "Translator",
    "generate",
    "to_json",
    "translate",
]

if TYPE_CHECKING:
    from rimeur.api.generate import Poet, generate
    from rimeur.api.translate import Translator, translate
else:

    def __getattr__(name: str) -> object:
        homes = {"Translator": "translate", "translate": "translate", "Poet": "generate", "generate": "generate"}
        if name not in homes:
            raise AttributeError(f"module 'rimeur' has no attribute {name!r}")
        return getattr(import_module(f"rimeur.api.{homes[name]}"), name)
