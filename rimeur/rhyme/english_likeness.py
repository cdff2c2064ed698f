"""How the last words of two English lines chime: perfectly, nearly, to the eye, or as they were once said."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rimeur.rhyme.english import Pronunciation, pronunciations, stresses
from rimeur.rhyme.english_old_spelling import modern_spelling
from rimeur.rhyme.english_rhyme import clash, rhyme_class, rhyming_syllables
from rimeur.rhyme.phones import is_vowel, without_stress

KINDS = PERFECT, IDENTICAL, OLD, EYE, SLANT = "perfect", "identical", "old", "eye", "slant"
"""From the closest to the loosest. An identical rhyme repeats a word or its sound: sea and see."""

# Two vowels that poets once heard as one, each with the spellings that had it.
_OLD_VOWELS = {
    ("IY", "EY"): ("ea|ei", ""),  # sea, obey
    ("IY", "EH"): ("ea|ie|ee?r", "e|ai?r"),  # feast, rest
    ("IH", "EH"): ("[ei]+a?r", ""),  # fear, care
    ("EY", "EH"): ("ai|ea", "ai|e"),  # maid, said
    ("EY", "AE"): ("ast|av", "a"),  # haste, last
    ("AA", "EH"): ("are", ""),  # are, fair
    ("AY", "OY"): ("", ""),  # line, join
    ("AY", "IH"): ("i", "i[nv]"),  # kind, wind
    ("AH", "UW"): ("o", "o"),  # come, doom
    ("AH", "UH"): ("o", "o"),  # blood, could
    ("UH", "UW"): ("o", "o"),  # good, food
    ("AH", "OW"): ("o", "o"),  # none, own
    ("AH", "AO"): ("o", "o"),  # tongue, song
    ("OW", "AO"): ("o", "o"),  # boast, lost
    ("OW", "AA"): ("o", "on"),  # moan, gone
    ("AA", "AO"): ("ar", "ar"),  # far, war
    ("UH", "AO"): ("oo|ou", "o"),  # poor, more
}
_VOICELESS = {"Z": "S", "DH": "TH", "V": "F"}
_FULL_VOWELS = {"IY": ("IY", "AY"), "AH": ("AH", "EH", "IH"), "IH": ("IH", "EH")}
"""Under a beat a slack vowel fills out: eternity went with both be and die."""


_Sounds = tuple[str, str]
"""A vowel, and all that follows it."""


class _Rhyme(NamedTuple):
    vowel: str
    rest: str
    written: str


@dataclass(frozen=True)
class _Ending:
    strict: frozenset[_Sounds]
    slant: frozenset[str]
    respelt: frozenset[_Sounds]
    """The strict classes, with those of the word's modern spelling."""
    on_beat: frozenset[_Rhyme]
    """From the last stressed vowel on, and from the last vowel if a beat can fall there."""
    wrenched: frozenset[_Sounds]
    """The last vowel and what follows it, whatever its stress."""


@lru_cache(maxsize=1 << 16)
def rhyme_kind(first: str, second: str) -> str | None:
    """The closest of KINDS that two words make, if any."""
    alike = likenesses(first, second)
    if alike & {"strict", "same word"}:
        pairs = product(pronunciations(first), pronunciations(second))
        differ = any(_heard(a) == _heard(b) and not clash(first, a, second, b) for a, b in pairs)
        return PERFECT if differ else IDENTICAL
    if alike & {"respelt", "promoted"}:
        return OLD
    if "written" in alike:
        return EYE
    if "old vowels" in alike:
        return OLD
    return SLANT if alike & {"slant", "consonants", "voicing"} else None


@lru_cache(maxsize=1 << 16)
def likenesses(first: str, second: str) -> frozenset[str]:
    """The names of what two words' endings have in common."""
    one, other = _ending(first), _ending(second)
    if one.strict & other.strict:
        return frozenset({"same word" if first == second else "strict"})
    if one.respelt & other.respelt:
        return frozenset({"respelt"})
    found = {name for a, b in product(one.on_beat, other.on_beat) for name in _compared(a, b)}
    shared = {"slant": one.slant & other.slant, "wrenched": one.wrenched & other.wrenched}
    found.update(name for name, keys in shared.items() if keys)
    if first[-3:] == second[-3:]:
        found.add("last letters")
    return frozenset(found)


def _compared(one: _Rhyme, other: _Rhyme) -> list[str]:
    found = ["written"] if one.written == other.written != "" and (one.rest or len(one.written) > 1) else []
    if one.rest != other.rest and _unvoiced(one.rest) != _unvoiced(other.rest):
        return [*found, "vowel"] if one.vowel == other.vowel else found
    if one.vowel == other.vowel:
        return ["promoted"] if one.rest == other.rest else [*found, "voicing"]
    if _were_alike(one, other) or _were_alike(other, one):
        found.append("old vowels")
    return [*found, "consonants" if one.rest else "open"]


def _were_alike(one: _Rhyme, other: _Rhyme) -> bool:
    spellings = _OLD_VOWELS.get((one.vowel, other.vowel))
    return bool(spellings and re.match(spellings[0], one.written) and re.match(spellings[1], other.written))


@lru_cache(maxsize=1 << 12)
def _unvoiced(sounds: str) -> list[str]:
    return [_VOICELESS.get(sound, sound) for sound in sounds.split()]


@lru_cache(maxsize=1 << 16)
def _ending(spelling: str) -> _Ending:
    modern = modern_spelling(spelling)
    listed = pronunciations(spelling)
    every = {*listed, *pronunciations(modern)}
    on_beat = set()
    for sounds in every:
        on_beat.add(_Rhyme(*_heard(sounds), _written(modern, rhyming_syllables(sounds))))
        if stresses(sounds).endswith("00"):
            vowel, rest = _last_syllable(sounds)
            on_beat.update(_Rhyme(full, rest, _written(modern, 1)) for full in _FULL_VOWELS.get(vowel, (vowel,)))
    return _Ending(
        frozenset(map(_heard, listed)),
        frozenset(rhyme_class(sounds, slant=True) for sounds in every),
        frozenset(map(_heard, every)),
        frozenset(on_beat),
        frozenset(map(_last_syllable, every)),
    )


def _written(spelling: str, syllables: int) -> str:
    """The letters of the last syllables, from their first vowel on."""
    match = re.search(rf"(?:(?<![aeiouy])[aeiouy]++[^aeiouy]*+){{{syllables}}}(?:(?<![aeiouy])e[sd]?)?$", spelling)
    return match[0] if match else ""


def _heard(sounds: Pronunciation) -> _Sounds:
    return _parts(tuple(rhyme_class(sounds).split()))


def _last_syllable(sounds: Pronunciation) -> _Sounds:
    last = max(index for index, phone in enumerate(sounds) if is_vowel(phone))
    return _parts(without_stress(sounds[last:]))


def _parts(sounds: tuple[str, ...]) -> _Sounds:
    """CMUdict writes some sounds in two ways: the vowels of hear and near, the endings of roses and closes."""
    vowel, *rest = sounds
    if rest[:1] == ["R"]:
        vowel = {"IY": "IH", "UW": "UH"}.get(vowel, vowel)
    return vowel, " ".join("AH" if sound == "IH" else sound for sound in rest)
