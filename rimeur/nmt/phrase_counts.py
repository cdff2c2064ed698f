"""Learning the phrase table: Kneser-Ney estimates from the right, pruned to the phrases that matter most."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rimeur.nmt.phrases import EDGE, STEPS_A_NAT, Phrases, phrase_hashes, word_codes
from rimeur.ragged import Ints

_DISCOUNT = 0.8
_MOST_PHRASES = 900_000

Array = NDArray[Any]


def learn_phrases(lines: Iterable[Sequence[str]]) -> Phrases:
    """A phrase is numbered by its words, as digits in the base of the vocabulary's size."""
    ids: dict[str, int] = {EDGE: 0}
    numbered = (ids.setdefault(word, len(ids)) for line in lines for word in (*line, EDGE, EDGE))
    stream = np.append(0, np.fromiter(numbered, np.int64))
    codes, size = word_codes(ids), len(ids)
    (at,) = np.nonzero(stream[:-2] | stream[1:-1])
    triples, counts = np.unique((stream[at] * size + stream[at + 1]) * size + stream[at + 2], return_counts=True)
    # Below the top order, a phrase counts once for each word that it has been seen beside.
    pairs, pair_of_triple, pair_counts = np.unique(triples // size, return_inverse=True, return_counts=True)
    first, second = np.divmod(pairs, size)
    seen = np.bincount(pair_of_triple, counts)
    alone = (np.bincount(first, seen) / seen.sum())[first]
    pair_chance = _interpolated(second, pair_counts, (np.bincount(first) / len(pairs))[first])
    triple_chance = _interpolated(triples % size**2, counts, pair_chance[pair_of_triple])

    pair_worth = seen * np.abs(np.log(pair_chance / alone)) * (seen > 1)
    triple_worth = counts * np.abs(np.log(triple_chance / pair_chance[pair_of_triple])) * (counts > 1)
    bar = max(np.sort(np.concatenate([pair_worth, triple_worth]))[-_MOST_PHRASES:][0], 1e-9)

    kept = pair_worth >= bar
    lift, pruned_chance, contexts, costs = _pruned(second, kept, pair_chance, alone)
    arrays = _table("pairs", phrase_hashes(codes[first[kept]], codes[second[kept]]), lift)
    arrays |= _table("words", phrase_hashes(codes[contexts]), costs)
    kept = triple_worth >= bar
    lift, _, contexts, costs = _pruned(triples % size**2, kept, triple_chance, pruned_chance[pair_of_triple])
    arrays |= _table("triples", phrase_hashes(*(codes[triples[kept] // size**n % size] for n in (2, 1, 0))), lift)
    arrays |= _table("contexts", phrase_hashes(codes[contexts // size], codes[contexts % size]), costs)
    return Phrases(arrays)


def _interpolated(contexts: Ints, counts: Ints, lower: Array) -> Array:
    _, context, kinds = np.unique(contexts, return_inverse=True, return_counts=True)
    return (counts - _DISCOUNT + _DISCOUNT * kinds[context] * lower) / np.bincount(context, counts)[context]


def _pruned(contexts: Ints, kept: Array, chance: Array, lower: Array) -> tuple[Array, Array, Ints, Array]:
    """The kept phrases' lift over `lower`; every phrase's chance after pruning; and each context with its cost."""
    distinct, context = np.unique(contexts, return_inverse=True)
    left, lower_left = ((1 - np.bincount(context, each * kept)).clip(min=1e-4) for each in (chance, lower))
    share, used = left / lower_left, np.bincount(context, kept) > 0
    pruned = np.where(kept, chance, share[context] * lower)
    return np.log(chance / lower)[kept], pruned, distinct[used], np.log(share[used])


def _table(name: str, hashes: Array, scores: Array) -> dict[str, Array]:
    """It ends on a neutral entry, so that no table is empty."""
    hashes, first = np.unique(hashes, return_index=True)
    steps = np.round(scores[first] * STEPS_A_NAT).clip(-127, 127).astype(np.int8)
    return {name: np.append(hashes, np.uint32(2**32 - 1)), f"{name}_scores": np.append(steps, np.int8(0))}
