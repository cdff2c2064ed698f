"""The metrical length of French lines.

Spelling leaves two things in doubt: whether two vowels that meet make one syllable or two (diérèse), and, in songs,
whether a mute e is sounded. Each line so has a chance for each length, and the other lines settle the choice.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rimeur.rhyme.french_spelling import CLITICS, VOWELS, line_words, opens_with_vowel, spell, trusts_accents

_Chances = dict[int, float]

# The chance that i, u or ou is a syllable apart from the next vowel, in classical verse. The first match holds,
# and | marks the place where the two vowels meet.
_DIERESIS = [
    (re.compile(pattern), chance)
    for pattern, chance in [
        (r"(?:^b?r|^fl|^dr|^s(?=u\|ici))u\|i(?:n|d|ci|re?$)|^bru\|iss|u\|ï|u\|ité", 0.9),
        (r"^ou\|i$|^fou\|[ae]|^ou\|a|écu\|el|^du\|[eè]g", 0.15),
        (r"ou\|", 0.96),
        (r"u\|[iî]", 0.01),
        (r"u\|", 0.95),
        (r"^(?:d|f|l|v)i\|a(?:bl|cr|ntr|rd|nd)|^(?:f|p)i\|o(?:l|ch)|^mi\|o", 0.15),
        (r"^(?:a?d|l|mil|c|m|v|ép|ess|mons|mess|s|plus|banl|richel|[a-z]+rd)i\|eu(?:[xs]?|rs?|ten.*)$", 0.01),
        (r"^(?:h|anc|gard)i\|e[rn]", 0.5),
        (r"(?<!pa)ti\|en(?!tiel)|(?<!^dilu)vi\|en|bi\|en|^(?:vau)?[rms]i\|en|chi\|en|^fi\|ent", 0.02),
        (r"(?:pit|mit|moit)i\|é|^[spl]i\|[éè][gc]|^ass?i\|[éè]g|^ti\|é|^fi\|é[v]|^pi\|é[dt](?!é)|empi\|é", 0.02),
        (r"Ki\|[eè]t|^(?:sou)?ri\|e[zr]|(?:r|t|c)i\|el+s?$(?<!^ci\|el)(?<!^ci\|els)", 0.9),
        (
            r"(?:if|^d?[ée]f|^conf|^méf|^(?:dé|re|al|ral)?l|^(?:re)?n|^man|^e[nx][vp]|^conv|^ép|mend|^mar|^var|merc"
            r"|étud|umil|ncil|souc|ssoc|châ?t|^déd|cend|lomn|balbut|^cop|préc|ppl?ic)i\|e[rz]$",
            0.9,
        ),
        (r"i\|e(?![nu])|i\|è", 0.015),
        (
            r"(?:^ét|v|K|tt|[^aeiou]r|[ei]r|(?<!^mi)ll|[aeo]u[lrvds]|[ae]is|dis|[cy]h|[^aoiu]n|[aeo]n[dtgs]|m)i\|ons$",
            0.25,
        ),
        (r"i\|", 0.94),
    ]
]
_AFTER_CLUSTER = re.compile(r"[bcdfgptv][lr](?:i|o?u(?!\|[iî]))\|")
_GLIDES = ("i", "u", "ou")
_TYPED_ELISION = re.compile(rf"(?i)(?<!\w)(?:qu|[cdjlmnst]|p)['’][^\W\d_h{VOWELS}]")
_SURE = 0.99

# The chance that a syllable of classical verse is heard in song.
_SUNG_DIERESIS = 0.3
_SUNG_MUTE_E = 0.35
_SUNG_CLITIC = 0.9

_CLASSICAL_MUTE_E = 0.998
_ENCORE = 0.9  # Editors often print "encore" for the poet's "encor".
_UNMARKED_ACUTE = 0.15  # The chance that a final e, typed without accents, is é.

_COMMON_LENGTHS = {12: 0.25, 8: 0.2, 10: 0.1, 6: 0.08, 7: 0.06}
_OTHER_LENGTH = 0.025
_HABIT_WEIGHT = 2.0
"""How many lines' worth of evidence the habits of French verse at large count for."""
_ROUNDS = 3
_SONG_EVIDENCE = 0.35
"""The gain in log likelihood, for each line, that shows a poem to drop its mute e's."""


def line_lengths(lines: Sequence[str]) -> list[int]:
    """Count each line's syllables, resolving doubts toward the lengths that prevail in the poem."""
    accents = trusts_accents(lines)
    classical, classical_fit = _settle([_length_chances(line, False, accents) for line in lines])
    typed_speech = sum(bool(_TYPED_ELISION.search(line)) for line in lines) > len(lines) / 20
    sung, sung_fit = _settle([_length_chances(line, True, accents) for line in lines])
    return sung if typed_speech or sung_fit - classical_fit > 2 + _SONG_EVIDENCE * len(lines) else classical


def line_length(line: str) -> int:
    """The likeliest count of one line of classical verse, with no help from its neighbours."""
    return _likeliest(_length_chances(line, sung=False, accents=True))


def _settle(lines: list[_Chances]) -> tuple[list[int], float]:
    """Weigh each line's lengths by the other lines', in turn. Also gives the log likelihood of the outcome."""
    beliefs = lines
    fit = 0.0
    for _ in range(_ROUNDS):
        totals: _Chances = defaultdict(float)
        for belief in beliefs:
            for length, chance in belief.items():
                totals[length] += chance
        weighed = [
            {n: chance * (totals[n] - belief[n] + _habit(n)) for n, chance in line.items()}
            for line, belief in zip(lines, beliefs, strict=True)
        ]
        sums = [sum(line.values()) for line in weighed]
        beliefs = [{n: weight / total for n, weight in line.items()} for line, total in zip(weighed, sums, strict=True)]
        fit = sum(map(math.log, sums))
    return [_likeliest(belief) for belief in beliefs], fit


def _habit(length: int) -> float:
    return _HABIT_WEIGHT * _COMMON_LENGTHS.get(length, _OTHER_LENGTH)


def _likeliest(chances: _Chances) -> int:
    return max(chances, key=chances.__getitem__)


def _length_chances(line: str, sung: bool, accents: bool) -> _Chances:
    syllables = list(_syllable_chances(line_words(line), sung, accents))
    chances = [1.0]
    for heard in syllables:
        if heard < 1:
            chances = [without * (1 - heard) + extra * heard for extra, without in pairwise([0.0, *chances, 0.0])]
    sure = syllables.count(1)
    return {sure + extra: chance for extra, chance in enumerate(chances) if chance > 1e-9}


def _syllable_chances(words: list[str], sung: bool, accents: bool) -> Iterator[float]:
    """For each syllable that the line may have, the chance that it counts."""
    for word, following in pairwise([*words, ""]):
        elides = bool(following) and opens_with_vowel(following)
        if word in CLITICS and following:
            yield 0.5 if elides else _SUNG_CLITIC if sung else 1
            continue
        yield from _stem_chances(word, sung)
        spelt = spell(word)
        if not spelt.mute_ending:
            continue
        after_vowel = spelt.letters.endswith(tuple(VOWELS))
        if following and not after_vowel and not (elides and spelt.mute_ending == "e"):
            yield _SUNG_MUTE_E if sung else _ENCORE if word == "encore" else _CLASSICAL_MUTE_E
        elif not accents and spelt.mute_ending != "ent":
            yield _UNMARKED_ACUTE
        elif following and not sung:
            yield 0.01  # Old poets sound the e of "vie", and an h may be aspirate unknown to us.


@lru_cache(maxsize=1 << 16)
def _stem_chances(word: str, sung: bool) -> tuple[float, ...]:
    spelt = spell(word)
    letters = spelt.letters
    chances: list[float] = [1] * len(spelt.vowels[:1])
    for (start, end), (next_start, next_end) in pairwise(spelt.vowels):
        if end == next_start and letters[start:end] in _GLIDES:
            chances.append(_dieresis(f"{letters[:end]}|{letters[end:]}", sung))
        elif sung and next_start == end + 1 and re.match(rf"e[^{VOWELS}x][{VOWELS}]", letters[next_start:]):
            chances.append(_SUNG_MUTE_E if next_end == next_start + 1 else 1)
        else:
            chances.append(1)
    return tuple(chances)


def _dieresis(marked: str, sung: bool) -> float:
    if _AFTER_CLUSTER.search(marked):
        return _SURE
    chance = next(chance for pattern, chance in _DIERESIS if pattern.search(marked))
    return chance * _SUNG_DIERESIS if sung else chance
