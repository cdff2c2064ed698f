"""Rhyme schemes: letters to rhyme groups over a whole poem, and back."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import cycle
from string import ascii_uppercase

from rimeur.errors import RimeurError

Groups = list[int | None]
"""Each line's rhyme group, numbered in order of appearance. None is an unrhymed line."""

_LETTERS = ascii_uppercase.replace("X", "")
_USUAL_SCHEMES = {1: "x", 2: "AA", 3: "AxA", 4: "ABAB", 5: "ABABB", 6: "ABABCC", 7: "ABABBCC", 8: "ABABCDCD"}


def parse_scheme(spec: str) -> str:
    """The scheme in capitals without spaces, X for an unrhymed line."""
    scheme = "".join(spec.split()).upper()
    if not re.fullmatch("[A-Z]+", scheme):
        raise RimeurError(f"malformed rhyme scheme {spec[:40]!r}: use letters, as in ABAB, and x for an unrhymed line")
    lettered = scheme.replace("X", "")
    if lettered and len(set(lettered)) == len(lettered):
        raise RimeurError(
            f"no letter of the rhyme scheme {spec!r} has a partner: write each rhyme twice, "
            f"as in {scheme * 2}, or use x for unrhymed lines"
        )
    return scheme


def scheme_groups(spec: str, stanza_lengths: Sequence[int]) -> Groups:
    """Lay a scheme over a poem, repeating it with fresh rhymes. A letter written once is unrhymed, as in ABCB."""
    scheme = parse_scheme(spec)
    lines = sum(stanza_lengths)
    if orphans := _orphans(scheme, lines):
        raise RimeurError(
            f"the rhyme scheme {spec} does not fit a poem of {lines} line{'s' * (lines > 1)}: line {orphans[0] + 1} "
            f"would have no partner. Try {_fitting_scheme(scheme, stanza_lengths)!r}"
        )
    return numbered(_keys(scheme, lines))


def numbered(keys: Sequence[Hashable]) -> Groups:
    """Lines with equal keys form a group; None, or a key met once, is unrhymed."""
    counts = Counter(keys)
    numbers: dict[Hashable, int] = {}
    return [None if key is None or counts[key] < 2 else numbers.setdefault(key, len(numbers)) for key in keys]


def scheme_letters(groups: Groups) -> str:
    """One letter a line. After Z, the letters of groups that have closed are used again."""
    last_lines = {group: line for line, group in enumerate(groups)}
    letters: dict[int | None, str] = {None: "x"}
    busy_until = dict.fromkeys(_LETTERS, -1)
    supply = cycle(_LETTERS)
    for line, group in enumerate(groups):
        if group not in letters:
            for _ in _LETTERS:
                letters[group] = next(supply)
                if busy_until[letters[group]] < line:
                    break
            busy_until[letters[group]] = last_lines[group]
    return "".join(letters[group] for group in groups)


def _keys(scheme: str, lines: int) -> list[tuple[int, str] | None]:
    rhymed = {letter for letter, count in Counter(scheme).items() if count > 1} - {"X"}
    places = (divmod(line, len(scheme)) for line in range(lines))
    return [(turn, scheme[place]) if scheme[place] in rhymed else None for turn, place in places]


def _orphans(scheme: str, lines: int) -> list[int]:
    keys = _keys(scheme, lines)
    return [line for line, (key, group) in enumerate(zip(keys, numbered(keys), strict=True)) if key and group is None]


def _fitting_scheme(scheme: str, stanza_lengths: Sequence[int]) -> str:
    """A scheme for stanzas all of one length; else the user's own, written out with its orphans mended."""
    lines = sum(stanza_lengths)
    if len(set(stanza_lengths)) == 1 and stanza_lengths[0] in _USUAL_SCHEMES:
        return _USUAL_SCHEMES[stanza_lengths[0]]
    keys: list[Hashable] = list(_keys(scheme, lines))
    orphans = _orphans(scheme, lines)
    for first, second in zip(orphans[::2], orphans[1::2], strict=False):
        keys[second] = keys[first]
    groups = numbered(keys)
    if len(set(groups) - {None}) > len(_LETTERS):
        return next(short for short in ("AA", "AAx", "xAA") if not _orphans(short, lines))
    letters = iter(scheme_letters(groups))
    return " ".join("".join(next(letters) for _ in range(length)) for length in stanza_lengths)
