"""Reading the poems that a command is handed: the shared JSON record, or plain text."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rimeur.errors import RimeurError
from rimeur.poem import Line, Poem, Stanza
from rimeur.reading import parse_poem, read_text


def read_poems(path: Path) -> list[Poem]:
    """The poems of a JSON record, or the one poem of a plain text file."""
    text = read_text(path)
    try:
        return from_json(text) if is_record(path, text) else [parse_poem(text)]
    except RimeurError as error:
        raise RimeurError(f"{path}: {error}") from None


def is_record(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or text.lstrip().startswith("{")


def from_json(text: str) -> list[Poem]:
    """The inverse of `to_json`. Unknown fields are ignored."""
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise RimeurError(f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    return [_poem(poem, where) for poem, where in _children(record, "poems", "record")]


def with_french(poems: Sequence[Poem], french: Sequence[Poem]) -> list[Poem]:
    """Give each stanza the French stanza in the same place. French lines beyond the English join the last line."""
    originals = [stanza for poem in french for stanza in poem.stanzas if stanza.lines]
    count = sum(bool(stanza.lines) for poem in poems for stanza in poem.stanzas)
    if count != len(originals):
        raise RimeurError(f"the stanzas do not pair up: the English has {count} and the French has {len(originals)}")
    remaining = iter(originals)
    return [
        replace(poem, stanzas=tuple(_sourced(each, next(remaining)) if each.lines else each for each in poem.stanzas))
        for poem in poems
    ]


def _sourced(stanza: Stanza, original: Stanza) -> Stanza:
    french = [line.text for line in original.lines]
    last = len(stanza.lines) - 1
    shares = [french[index : index + 1] for index in range(last)] + [french[last:]]
    lines = (replace(line, source="\n".join(share) or None) for line, share in zip(stanza.lines, shares, strict=True))
    return replace(stanza, lines=tuple(lines))


def _poem(record: Any, where: str) -> Poem:
    stanzas = tuple(_stanza(stanza, at) for stanza, at in _children(record, "stanzas", where))
    return Poem(stanzas, _whole_number(record, "seed", where))


def _stanza(record: Any, where: str) -> Stanza:
    headings = _strings(record, "headings", where)
    if headings and not record.get("lines"):  # A date or a label below the last verse.
        return Stanza((), headings=headings)
    lines = tuple(_line(line, at) for line, at in _children(record, "lines", where))
    return Stanza(lines, scheme=_string(record, "scheme", where), headings=headings)


def _line(record: Any, where: str) -> Line:
    text = _string(record, "text", where)
    if text is None:
        raise RimeurError(f'{where} has no "text"')
    syllables = _whole_number(record, "syllables", where)
    fields: dict[str, Any] = {
        name: _string(record, name, where) for name in ("source", "stress", "meter", "rhyme_kind")
    }
    fields |= {name: _strings(record, name, where) for name in ("lost", "licences", "departures", "faults")}
    return Line(text, syllables=syllables, **fields)


def _children(record: Any, name: str, where: str) -> Iterator[tuple[Any, str]]:
    children = _field(record, name, where)
    if not isinstance(children, list) or not children:
        raise RimeurError(f'{where} needs a list of "{name}" that is not empty')
    parent = "" if name == "poems" else f"{where}, "
    for number, child in enumerate(children, 1):
        yield child, f"{parent}{name.removesuffix('s')} {number}"


def _whole_number(record: Any, name: str, where: str) -> int | None:
    value = _field(record, name, where)
    if not isinstance(value, int | None):
        raise RimeurError(f'{where}: "{name}" must be a whole number')
    return value


def _string(record: Any, name: str, where: str) -> str | None:
    value = _field(record, name, where)
    if not isinstance(value, str | None):
        raise RimeurError(f'{where}: "{name}" must be a string')
    return value


def _strings(record: Any, name: str, where: str) -> tuple[str, ...]:
    values = _field(record, name, where) or []
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise RimeurError(f'{where}: "{name}" must be a list of strings')
    return tuple(values)


def _field(record: Any, name: str, where: str) -> Any:
    if not isinstance(record, dict):
        raise RimeurError(f'{where} must be an object with "{name}"')
    return record.get(name)
