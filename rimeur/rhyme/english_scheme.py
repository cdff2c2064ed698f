"""The rhyme scheme of an English poem.

A logistic model weighs each pair of near lines by their likeness and by the rhymes around them, and lines are
then gathered into groups. `scripts/learn_rhyme_schemes.py` fits it.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from rimeur.rhyme.english_likeness import IDENTICAL, PERFECT, likenesses, rhyme_kind

WEIGHTS = Path(__file__).with_name("english_scheme_weights.json")

Pair = tuple[int, int]

_USUAL_REACH, _REACH = 4, 7
_SONNET_LINES = 14
_NEIGHBOURHOOD = 8
_REACH_ACROSS_STANZAS = 5
_SURE = frozenset({"strict", "respelt"})
_CLOSE = frozenset({"same word", "written", "old vowels", "promoted", "voicing"})
_ARRANGEMENTS = {"alongside": (1, 1), "nested": (1, -1), "in step": (2, 2)}
"""How far another rhyming pair's lines are from this one's, in ABAB, ABBA and AABB."""


@cache
def shipped_weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def rhyme_keys(stanzas: Sequence[Sequence[str]]) -> list[int]:
    """Given each line's last word, or nothing, a key for each line that those which rhyme share."""
    words = [word for stanza in stanzas for word in stanza]
    bounds = [0, *accumulate(map(len, stanzas))]
    if len(words) == _SONNET_LINES and set(bounds) <= {0, 4, 8, 11, 12, _SONNET_LINES}:
        return _stanza_keys(words)
    keys = [start + key for start, end in pairwise(bounds) for key in _stanza_keys(words[start:end])]
    return _chained(words, keys, [number for number, stanza in enumerate(stanzas) for _ in stanza])


def pair_features(words: Sequence[str]) -> Iterator[tuple[Pair, list[str]]]:
    stanza = _Stanza(words)
    for (i, j), names in stanza.alike.items():
        if names or j - i <= _USUAL_REACH:
            yield (i, j), [*names, *stanza.setting(i, j)]


class _Stanza:
    def __init__(self, words: Sequence[str]) -> None:
        self._length = len(words)
        pairs = ((i, j) for j in range(len(words)) for i in range(max(0, j - _REACH), j) if words[i] and words[j])
        self.alike = {(i, j): likenesses(words[i], words[j]) for i, j in pairs}
        self._levels = {pair: _level(names) for pair, names in self.alike.items()}
        self._close = {pair for pair, level in self._levels.items() if level in ("close", "sure")}
        self._partners: dict[int, dict[int, int]] = defaultdict(dict)
        for i, j in self._close:
            if j - i <= _USUAL_REACH:
                self._partners[i][j] = self._partners[j][i] = 1 + (self._levels[i, j] == "sure")
        self._rhymed_above = [0, *accumulate(2 in self._partners[line].values() for line in range(len(words)))]

    def setting(self, i: int, j: int) -> Iterator[str]:
        """What the lines around a pair say of it."""
        level, gap = self._levels[i, j], j - i
        start, end = max(0, i - _NEIGHBOURHOOD), min(self._length, j + _NEIGHBOURHOOD)
        others = end - start - 2
        rhymed = self._rhymed_above[end] - self._rhymed_above[start] - 2 * (level == "sure")
        taken = sorted((self._best_partner(i, but=j), self._best_partner(j, but=i)))
        yield f"{level} at {gap}"
        yield f"{level}, other partners {taken}"
        yield f"{level}, quarters rhymed {'unknown' if others < 3 else min(3, 4 * rhymed // others)}"
        if taken[0]:
            couplets = sum((line, line + 1) in self._close for line in range(start + start % 2, end - 1, 2))
            yield f"both taken at {min(gap, 4)}, in couplets {3 * couplets > end - start}"
        for name, (a, b) in _ARRANGEMENTS.items():
            if (i + a, j + b) in self._close or (i - a, j - b) in self._close:
                yield from (f"{name} at {min(gap, 5)}", f"{level} {name}")
        if level != "unlike" and any(self.alike.get((i, k)) and self.alike.get((k, j)) for k in range(i + 1, j)):
            yield f"{level} bridged"
        if j == self._length - 1:
            yield f"closing at {min(gap, 4)}"

    def _best_partner(self, line: int, but: int) -> int:
        return max((rank for other, rank in self._partners[line].items() if other != but), default=0)


def _level(names: frozenset[str]) -> str:
    return "sure" if names & _SURE else "close" if names & _CLOSE else "faint" if names else "unlike"


def _gathered(words: Sequence[str], odds: Mapping[Pair, float]) -> list[int]:
    """Join like lines, likeliest pairs first, wherever the pairs between two groups are on the whole in favour."""
    keys = list(range(len(words)))
    members = {line: [line] for line in keys}
    near = defaultdict(list)
    for (i, j), score in odds.items():
        near[i].append((j, score))
        near[j].append((i, score))
    likely = ((i, j) for (i, j), score in odds.items() if score > 0 and likenesses(words[i], words[j]))
    for i, j in sorted(likely, key=odds.__getitem__, reverse=True):
        small, large = sorted((keys[i], keys[j]), key=lambda key: len(members[key]))
        if small != large and sum(s for line in members[small] for other, s in near[line] if keys[other] == large) > 0:
            for line in members[small]:
                keys[line] = large
            members[large] += members.pop(small)
    return keys


def _stanza_keys(words: Sequence[str]) -> list[int]:
    weights = shipped_weights()
    keys = _gathered(words, {pair: sum([weights.get(n, 0) for n in names]) for pair, names in pair_features(words)})
    sizes = Counter(keys)
    for line, word in enumerate(words):  # A rhyme word may come back, as at the end of a limerick.
        for above in range(max(0, line - _USUAL_REACH), line):
            if sizes[keys[line]] == 1 < sizes[keys[above]] and word == words[above]:
                keys[line] = keys[above]
    return keys


def _chained(words: Sequence[str], keys: list[int], stanza_of: Sequence[int]) -> list[int]:
    """Let lone lines rhyme with a near stanza, as in terza rima, if enough of them do so not to be chance."""
    sizes = Counter(keys)
    lone = [line for line, key in enumerate(keys) if sizes[key] == 1 and words[line]]
    links = {}
    for line in lone:
        near = (line + sign * gap for gap in range(1, _REACH_ACROSS_STANZAS + 1) for sign in (1, -1))
        others = [n for n in near if 0 <= n < len(words) and words[n] and stanza_of[n] != stanza_of[line]]
        sure = [n for n in others if rhyme_kind(words[line], words[n]) in (PERFECT, IDENTICAL)]
        close = [n for n in others if likenesses(words[line], words[n]) & (_SURE | _CLOSE)]
        if close:
            links[line] = (sure or close)[0]
    if 2 * len(links) < len(lone):
        return keys
    for line, other in links.items():
        if sizes[keys[line]] == 1:
            keys[line] = keys[other]
            sizes[keys[other]] += 1
    return keys
