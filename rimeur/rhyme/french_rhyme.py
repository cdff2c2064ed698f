"""The rhyme scheme of a French poem."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, groupby, pairwise
from statistics import mode

from rimeur.rhyme.french_endings import Ending, line_ending, lines_rhyme
from rimeur.rhyme.french_spelling import line_words, trusts_accents

__all__ = ["lines_rhyme", "rhyme_groups"]

_REACH = 4
"""How many lines apart the members of a group usually stand, at most."""
_LONG_REACH = 8
"""How far a line with no nearer partner looks for one, once the poem is known to rhyme."""
_RHYMED_SHARE = 0.6
_HALF_RHYMED_SHARE = 0.4
_PASSAGE_SHARE = 0.7
"""The share of lines with a likeness that marks a rhymed passage in a poem which is otherwise free."""
_NEIGHBOURHOOD = 10
_OCTAVE = 8
_SONNET_LINES = 14


class _Rhyming(Enum):
    NONE = auto()
    HALF = auto()
    """As in a ballad: some lines of each stanza rhyme, and a likeness between stanzas is chance."""
    FULL = auto()


@dataclass(frozen=True)
class _Verse:
    words: tuple[str, ...]
    ending: Ending | None
    stanza: int

    @property
    def sound(self) -> str | None:
        return self.ending.sound if self.ending else None


def rhyme_groups(stanzas: Sequence[Sequence[str]]) -> list[int | None]:
    """For each line of the poem its rhyme group, numbered in order of appearance, or None if it is unrhymed."""
    accents = trusts_accents(line for stanza in stanzas for line in stanza)
    verses = [
        _Verse(tuple(line_words(line)), line_ending(line, accents), number)
        for number, stanza in enumerate(stanzas)
        for line in stanza
    ]
    rhyming = _rhyming(verses)
    chains = _chains([verse.sound for verse in verses])
    chains = [part for chain in chains for part in _without_chance(verses, chain, rhyming)]
    chains = _pair_strays(verses, chains, rhyming)
    groups = [group for chain in chains for group in _split_at_closes(verses, chain)]
    if _is_sonnet(stanzas, verses):
        groups = _join_octave(verses, groups)
    numbers: list[int | None] = [None] * len(verses)
    for number, group in enumerate(sorted(group for group in groups if _is_rhyme(verses, group))):
        for index in group:
            numbers[index] = number
    return numbers


def _chains(sounds: list[str | None]) -> list[list[int]]:
    """Runs of lines on one sound, each within reach of the one before."""
    chains: list[list[int]] = []
    latest: dict[str | None, list[int]] = {}
    for index, sound in enumerate(sounds):
        chain = latest.get(sound)
        if sound is None or chain is None or index - chain[-1] > _REACH:
            chains.append(chain := [])
            latest[sound] = chain
        chain.append(index)
    return chains


def _is_rhyme(verses: list[_Verse], group: list[int]) -> bool:
    """A line that only meets itself again is a refrain, and no rhyme."""
    return len({verses[index].words for index in group}) > 1


def _rhyming(verses: list[_Verse]) -> list[_Rhyming]:
    """For each line, whether the likenesses around it are too many, or too regular, to be chance."""
    alike = [False] * len(verses)
    # Songs pair masculine with feminine endings. Such pairs make no group, but they do show a will to rhyme.
    for chain in _chains([verse.ending.heard if verse.ending else None for verse in verses]):
        if len({verses[index].words[-1:] for index in chain}) > 1:
            for index in chain:
                alike[index] = True
    stanza_ends = list({verse.stanza: is_alike for verse, is_alike in zip(verses, alike, strict=True)}.values())
    ballad = len(verses) <= 8 * len(stanza_ends) and sum(stanza_ends) > 0.7 * len(stanza_ends)
    # One stray line also strands its partner, and the two are half of a quatrain.
    enough = min(_RHYMED_SHARE * len(verses), max(len(verses) - 2, 2))
    if sum(alike) >= enough and not (ballad and sum(alike) < _PASSAGE_SHARE * len(verses)):
        return [_Rhyming.FULL] * len(verses)
    otherwise = _Rhyming.HALF if ballad and sum(alike) >= _HALF_RHYMED_SHARE * len(verses) else _Rhyming.NONE
    before = [0, *accumulate(alike)]
    spans = [(max(i - _NEIGHBOURHOOD, 0), min(i + _NEIGHBOURHOOD + 1, len(verses))) for i in range(len(verses))]
    return [
        _Rhyming.FULL if before[end] - before[start] >= _PASSAGE_SHARE * (end - start) else otherwise
        for start, end in spans
    ]


def _without_chance(verses: list[_Verse], chain: list[int], rhyming: list[_Rhyming]) -> list[list[int]]:
    kinds = {rhyming[index] for index in chain}
    if _Rhyming.FULL in kinds:
        return [chain]
    if _Rhyming.HALF in kinds:
        return [list(part) for _, part in groupby(chain, lambda index: verses[index].stanza)]
    return [[index] for index in chain]


def _pair_strays(verses: list[_Verse], chains: list[list[int]], rhyming: list[_Rhyming]) -> list[list[int]]:
    """Give a lone line of rhymed verse the partner that the poet meant: one further off, or one by licence."""
    chain_of = {index: chain for chain in chains for index in chain}
    for lone_partner in (True, False):
        for distance in range(1, (_LONG_REACH if lone_partner else _REACH) + 1):
            for first in range(len(verses) - distance):
                second = first + distance
                short, long = sorted((chain_of[first], chain_of[second]), key=len)
                if len(short) > 1 or (lone_partner and len(long) > 1) or rhyming[first] is _Rhyming.NONE:
                    continue
                may_cross = lone_partner and rhyming[first] is _Rhyming.FULL
                if _may_pair(verses[first], verses[second], distance, may_cross):
                    long.append(stray := short.pop())
                    chain_of[stray] = long
    return [sorted(chain) for chain in chains if chain]


def _may_pair(first: _Verse, second: _Verse, distance: int, may_cross_stanzas: bool) -> bool:
    if not first.ending or not second.ending or not (may_cross_stanzas or first.stanza == second.stanza):
        return False
    return first.sound == second.sound or (distance <= _REACH and bool(first.ending.licences & second.ending.licences))


def _split_at_closes(verses: list[_Verse], chain: list[int]) -> list[list[int]]:
    """Cut a chain wherever its sound returns after a close, so long as neither side is left with one line."""
    groups = [chain[:1]]
    for place, (above, index) in enumerate(pairwise(chain), 1):
        if (
            len(groups[-1]) > 1
            and place + 1 < len(chain)
            and _closes(verses, chain[place - 2], above, index, chain[place + 1])
        ):
            groups.append([])
        groups[-1].append(index)
    return groups


def _closes(verses: list[_Verse], first: int, second: int, third: int, fourth: int) -> bool:
    """Whether four successive lines on one sound are two rhymes, and not one."""
    if verses[second].stanza != verses[third].stanza:
        return True
    if third - second == 3 and second - first == 1 == fourth - third:
        # AABBAA is three couplets, but the BBAABB inside ABBAABBA is not.
        return first == 0 or verses[first - 1].sound != verses[second + 1].sound
    spellings = [
        verse.ending and verse.ending.spelling for verse in (verses[i] for i in (first, second, third, fourth))
    ]
    return third - second > 3 or (third - second > 1 and spellings[0] == spellings[1] != spellings[2] == spellings[3])


def _is_sonnet(stanzas: Sequence[Sequence[str]], verses: list[_Verse]) -> bool:
    breaks = set(accumulate(map(len, stanzas))) - {0}
    in_couplets = all(one.sound == other.sound for one, other in zip(verses[:4:2], verses[1:4:2], strict=False))
    return len(verses) == _SONNET_LINES and not breaks & {1, 2, 3, 5, 6, 7} and not in_couplets


def _join_octave(verses: list[_Verse], groups: list[list[int]]) -> list[list[int]]:
    """Make one group of each sound in a sonnet's quatrains, apart from the tercets."""
    octave: dict[str | None, list[int]] = defaultdict(list)
    others = []
    for group in groups:
        sestet = [index for index in group if index >= _OCTAVE]
        if len(group) == 1 or sestet == group:
            others.append(group)
            continue
        if len(sestet) > 1:
            others.append(sestet)
            group = group[: -len(sestet)]
        octave[mode(verses[index].sound for index in group)] += group
    return [*map(sorted, octave.values()), *others]
