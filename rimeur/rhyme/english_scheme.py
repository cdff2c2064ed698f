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

_REACH = 7
_SONNET_LINES = 14
_NEIGHBOURHOOD = 8
_REACH_ACROSS_STANZAS = 5
_SURE = frozenset({"strict", "respelt"})
_CLOSE = frozenset({"same word", "written", "old vowels", "promoted", "voicing"})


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
    alike = {
        (i, j): likenesses(words[i], words[j])
        for j in range(len(words))
        for i in range(max(0, j - _REACH), j)
        if words[i] and words[j]
    }
    closeness = {pair: 2 if names & _SURE else int(bool(names & _CLOSE)) for pair, names in alike.items()}
    partners = defaultdict(list)
    for (i, j), level in closeness.items():
        if level and j - i <= 4:
            partners[i].append((j, level))
            partners[j].append((i, level))
    rhymed = [0, *accumulate(any(level == 2 for _, level in partners[line]) for line in range(len(words)))]

    for (i, j), names in alike.items():
        if not names and j - i > 3:
            continue
        level, gap = ("unlike", "faint", "close", "sure")[bool(names) + closeness[i, j]], j - i
        taken = sorted(max((n for other, n in partners[a] if other != b), default=0) for a, b in ((i, j), (j, i)))
        start, end = max(0, i - _NEIGHBOURHOOD), min(len(words), j + _NEIGHBOURHOOD)
        others = end - start - 2
        around = (
            "few lines" if others < 3 else min(3, 4 * (rhymed[end] - rhymed[start] - 2 * (level == "sure")) // others)
        )
        features = [*names, f"{level} at {gap}", f"{level}, other partners {taken}", f"{level}, rhymed around {around}"]
        if taken[0] > 0:
            couplets = sum(closeness.get((k, k + 1), 0) > 0 for k in range(start + start % 2, end - 1, 2))
            features.append(f"both taken at {min(gap, 4)}, in couplets {3 * couplets > end - start}")
        for name, shifts in (
            ("alongside", ((1, 1), (-1, -1))),
            ("nested", ((1, -1), (-1, 1))),
            ("in step", ((2, 2), (-2, -2))),
        ):
            if any(closeness.get((i + a, j + b)) for a, b in shifts):
                features += [f"{name} at {min(gap, 5)}", f"{level} {name}"]
        if gap > 1 and level != "unlike" and any(alike.get((i, k)) and alike.get((k, j)) for k in range(i + 1, j)):
            features.append(f"{level} bridged")
        if j == len(words) - 1:
            features.append(f"closing at {min(gap, 4)}")
        yield (i, j), features


def gathered(count: int, odds: Mapping[Pair, float]) -> list[int]:
    """Join lines, likeliest pairs first, wherever the pairs between two groups are on the whole in favour."""
    keys = list(range(count))
    members = {line: [line] for line in keys}
    near = defaultdict(list)
    for (i, j), score in odds.items():
        near[i].append((j, score))
        near[j].append((i, score))
    for i, j in sorted((pair for pair, score in odds.items() if score > 0), key=odds.__getitem__, reverse=True):
        small, large = sorted((keys[i], keys[j]), key=lambda key: len(members[key]))
        if small != large and sum(s for line in members[small] for other, s in near[line] if keys[other] == large) > 0:
            for line in members[small]:
                keys[line] = large
            members[large] += members.pop(small)
    return keys


def _stanza_keys(words: Sequence[str]) -> list[int]:
    weights = shipped_weights()
    return gathered(len(words), {pair: sum([weights.get(n, 0) for n in names]) for pair, names in pair_features(words)})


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
