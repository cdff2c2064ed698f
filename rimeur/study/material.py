"""Cutting each system's poems into the passages that judges read."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza
from rimeur.record import with_french


@dataclass(frozen=True)
class Passage:
    """Verse alone: a heading could name its translator, and its indentation or its apostrophes could give it away."""

    place: str
    text: str
    french: str = ""


def whole_poems(poems: Sequence[Poem]) -> list[Passage]:
    texts = ("\n\n".join(map(_verse, _placed([poem]).values())) for poem in poems)
    return [Passage(f"poem {number}", text) for number, text in enumerate(texts, 1) if text]


def stanzas_with_french(systems: Mapping[str, Sequence[Poem]], french: Sequence[Poem]) -> dict[str, list[Passage]]:
    """Each system's stanzas. A system that records no French takes `french`, or else that of the other systems."""
    sources = {name: [_source(stanza) for stanza in _placed(poems).values()] for name, poems in systems.items()}
    french = french or _common_french([texts for texts in sources.values() if all(texts)])
    # One spelling for each French stanza, or its punctuation would tell the systems apart.
    spellings: dict[str, str] = {}
    passages: dict[str, list[Passage]] = {name: [] for name in systems}
    for name, poems in systems.items():
        for place, stanza in _placed(poems if all(sources[name]) else _given(name, poems, french)).items():
            source = _source(stanza)
            passages[name].append(Passage(place, _verse(stanza), spellings.setdefault(_letters(source), source)))
    return passages


def _common_french(sources: list[list[str]]) -> list[Poem]:
    if len({tuple(map(_letters, texts)) for texts in sources}) != 1:
        return []
    return [Poem(tuple(Stanza(tuple(map(Line, text.split("\n")))) for text in sources[0]))]


def _given(name: str, poems: Sequence[Poem], french: Sequence[Poem]) -> list[Poem]:
    if not french:
        raise RimeurError(f"{name} does not hold the French that it translates: give it with --french")
    try:
        return with_french(poems, french)
    except RimeurError as error:
        raise RimeurError(f"{name}: {error}") from None


def _placed(poems: Sequence[Poem]) -> dict[str, Stanza]:
    return {
        f"poem {poem_number}, stanza {number}": stanza
        for poem_number, poem in enumerate(poems, 1)
        for number, stanza in enumerate(poem.stanzas, 1)
        if stanza.lines
    }


def _verse(stanza: Stanza) -> str:
    return _tidy("\n".join(line.text for line in stanza.lines))


def _source(stanza: Stanza) -> str:
    return _tidy("\n".join(line.source or "" for line in stanza.lines))


def _tidy(text: str) -> str:
    lines = unicodedata.normalize("NFC", text).replace("’", "'").replace("‘", "'").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold())) or text
