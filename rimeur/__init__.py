"""Rimeur translates French poems into English verse.

Importing it loads nothing heavy: the translator is fetched on first use.
"""

from typing import TYPE_CHECKING

from rimeur.api.options import Options
from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza, to_json

__version__ = "0.1.0"
__all__ = ["Line", "Options", "Poem", "RimeurError", "Stanza", "Translator", "to_json", "translate"]

if TYPE_CHECKING:
    from rimeur.api.translate import Translator, translate
else:

    def __getattr__(name: str) -> object:
        if name not in ("Translator", "translate"):
            raise AttributeError(f"module 'rimeur' has no attribute {name!r}")
        import rimeur.api.translate

        return getattr(rimeur.api.translate, name)
