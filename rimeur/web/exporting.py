"""Work as a file, in the formats of `translate-poem` and `rimeur generate`."""

from dataclasses import replace

from rimeur.cli.showing import stanza_texts
from rimeur.poem import Line, Poem, to_json


def exported(poem: Poem, kind: str, french: Poem | None = None) -> str:
    """`kind` is text, json, or bilingual, which needs the `french`."""
    stanzas = [replace(stanza, lines=tuple(map(_filled, stanza.lines))) for stanza in poem.stanzas]
    if kind == "json":
        return to_json([Poem(tuple(stanzas), poem.seed)]) + "\n"
    return "\n\n".join(stanza_texts(stanzas, french if kind == "bilingual" else None)) + "\n"


def _filled(line: Line) -> Line:
    """`--keep` reads a question mark as a line still to write."""
    return replace(line, text=line.text.strip() or "?")
