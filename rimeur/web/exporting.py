"""A draft as a file, in the formats of `translate-poem`."""

from dataclasses import replace

from rimeur.cli.showing import stanza_texts
from rimeur.poem import Line, Poem, to_json
from rimeur.web.draft import Draft
from rimeur.web.sheet import scanned


def exported(draft: Draft, kind: str) -> str:
    """`kind` is text, bilingual or json."""
    stanzas = [replace(stanza, lines=tuple(map(_filled, stanza.lines))) for stanza in scanned(draft).stanzas]
    if kind == "json":
        return to_json([Poem(tuple(stanzas))]) + "\n"
    return "\n\n".join(stanza_texts(stanzas, draft.poem() if kind == "bilingual" else None)) + "\n"


def _filled(line: Line) -> Line:
    """`--keep` reads a question mark as a line still to translate."""
    return replace(line, text=line.text.strip() or "?")
