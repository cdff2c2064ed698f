"""How the last words of two English lines chime: perfectly, nearly, to the eye, or as they were once said."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rimeur.rhyme.english import Pronunciation, pronunciations
from rimeur.rhyme.english_rhyme import clash, rhyme_class
from rimeur.rhyme.phones import is_vowel, without_accents, without_stress

KINDS = PERFECT, IDENTICAL, OLD, EYE, SLANT = "perfect", "identical", "old", "eye", "slant"
"""From the closest to the loosest. An identical rhyme repeats a word or its sound: sea and see."""

# Vowels that poets once heard as one: love and prove, sea and obey, join and line, war and far, good and blood.
_OLD_PAIRS = """AH-UW AH-UH UH-UW AH-OW OW-UW IY-EY IY-EH EY-EH AY-OY AY-IH AA-AO AE-AA AE-EY AO-OW AA-OW AA-AH AO-AH
    AW-OW AE-AO IH-EH"""
_OLD_VOWELS = {frozenset(pair.split("-")) for pair in _OLD_PAIRS.split()}
_OLD_SPELLINGS = [
    (re.compile(pattern), modern)
    for pattern, modern in (
        (r"(?<=[aeiou])u(?=e[sd]?$|e[rn]|ing)(?<!au)|(?<=[lr])u(?=e[sd]?$)(?<![bcgt][lr]u)", "v"),
        (r"'d$", "ed"),
        (r"'", ""),
        (r"(?<=[^aeiou])ie$(?<=\w{4})", "y"),
        (r"y(?=[^aeiou])", "i"),
        (r"(?<=[aeiou]{2}[^aeiouvcsgz])e(?=s?$)|(?<=[^aeiou][^aeiouvcsglr])e(?=s?$)|(?<=ll)e$|(?<=ss)e$", ""),
        (r"(?<=\w{3}[au]l)l$", ""),
    )
]
_WRITTEN_RHYME = re.compile(r"[aeiouy]+(?:[^aeiouy]+e[sd]?|[^aeiouy]*)$")
_VOICED = {"S": "Z", "TH": "DH", "F": "V"}


@dataclass(frozen=True)
class Ending:
    """Each field but the spelling has one key for each way to say the word."""

    spelling: str
    strict: frozenset[str]
    slant: frozenset[str]
    respelt: frozenset[str]
    """Strict classes, with those of the word's modern spelling."""
    last_syllables: frozenset[tuple[str, str]]
    """The vowel and the consonants after it, of the last syllable, if it can take a beat."""
    stressed: frozenset[tuple[str, str]]
    """The last stressed vowel, and all that follows."""
    written: str


@lru_cache(maxsize=1 << 16)
def ending(spelling: str) -> Ending:
    modern = without_accents(spelling)
    for pattern, replacement in _OLD_SPELLINGS:
        modern = pattern.sub(replacement, modern)
    listed = pronunciations(spelling)
    every = (*listed, *pronunciations(modern))
    written = _WRITTEN_RHYME.search(modern)
    return Ending(
        spelling,
        frozenset(map(rhyme_class, listed)),
        frozenset(rhyme_class(sounds, slant=True) for sounds in listed),
        frozenset(map(rhyme_class, every)),
        frozenset(each for sounds in every for each in _last_syllables(sounds)),
        frozenset(_vowel_and_rest(tuple(rhyme_class(sounds).split())) for sounds in every),
        written[0] if written else modern,
    )


@lru_cache(maxsize=1 << 16)
def rhyme_kind(first: str, second: str) -> str | None:
    """The closest of KINDS that two words make, if any."""
    one, other = ending(first), ending(second)
    if one.strict & other.strict:
        return PERFECT if rhymes(first, second, slant=False) else IDENTICAL
    alike = likenesses(first, second)
    if "respelt" in alike:
        return OLD
    if "written" in alike and alike & {"consonants", "last consonants"} and "last syllable" not in alike:
        return EYE
    if alike & {"old vowels", "last syllable"}:
        return OLD
    return SLANT if alike & {"slant", "consonants"} else None


def rhymes(first: str, second: str, slant: bool) -> bool:
    """Whether the translator would let the two words rhyme."""
    return any(
        rhyme_class(one, near) == rhyme_class(other, near) and not clash(first, one, second, other)
        for one, other in product(pronunciations(first), pronunciations(second))
        for near in {False, slant}
    )


def likenesses(first: str, second: str) -> set[str]:
    """The names of all that two words' endings have in common."""
    one, other = ending(first), ending(second)
    if one.strict & other.strict:
        return {"same word" if first == second else "strict"}
    if one.respelt & other.respelt:
        return {"respelt"}
    found = {"slant"} if one.slant & other.slant else set()
    if one.written == other.written:
        found.add("written")
    for (vowel, rest), (other_vowel, other_rest) in product(one.stressed, other.stressed):
        if rest == other_rest and rest:
            found.add("consonants")
        if vowel == other_vowel:
            found.add("vowel")
    for (vowel, rest), (other_vowel, other_rest) in product(
        one.last_syllables | one.stressed, other.last_syllables | other.stressed
    ):
        if rest == other_rest:
            found.add("last consonants" if rest else "open")
            if vowel == other_vowel:
                found.add("last syllable")
            elif frozenset((vowel, other_vowel)) in _OLD_VOWELS:
                found.add("old vowels")
    return found


def _last_syllables(sounds: Pronunciation) -> list[tuple[str, str]]:
    last = max(index for index, phone in enumerate(sounds) if is_vowel(phone))
    vowel, rest = _vowel_and_rest(without_stress(sounds[last:]))
    if sounds[last][-1] != "0":
        return [(vowel, rest)]
    # Under a beat a slack vowel fills out: eternity went with both be and die.
    full = {"IY": ("IY", "AY"), "AH": ("AH", "EH", "IH"), "IH": ("IH", "EH")}.get(vowel, (vowel,))
    return [(each, rest) for each in full]


def _vowel_and_rest(sounds: tuple[str, ...]) -> tuple[str, str]:
    vowel, *rest = ("AH", "R", *sounds[1:]) if sounds[0] == "ER" else sounds
    return vowel, " ".join("AH" if sound == "IH" else _VOICED.get(sound, sound) for sound in rest)
