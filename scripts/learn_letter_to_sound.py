"""Train the letter-to-sound model on CMUdict and write it, or measure the guesser on words held out from it."""

import argparse
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from rimeur.files import replacing
from rimeur.rhyme.beats import is_common
from rimeur.rhyme.english_dictionary import cmudict_words, look_up
from rimeur.rhyme.english_guesser import Guesser
from rimeur.rhyme.english_letters import COST_UNIT, EDGE, MODEL, LetterModel, symbol
from rimeur.rhyme.english_rhyme import rhyme_class
from rimeur.rhyme.phones import Pronunciation, stresses, without_stress

MIN_COUNTS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3, 6: 3}
"""By length, how often an n-gram must occur to be kept."""
DISCOUNT = 0.9
MIN_PAIR_COUNT = 5
HELD_OUT_ONE_IN = 40
UNSEEN_COSTS = (30, 120, 160)
"""For aligning a letter with no phone, one phone or two, before any evidence."""

Entry = tuple[str, Pronunciation]
AlignmentCosts = dict[tuple[str, Pronunciation], int]


def cost_of(probability: float) -> int:
    return round(-math.log(probability) / COST_UNIT)


def align(word: str, phones: Pronunciation, costs: AlignmentCosts) -> list[Entry]:
    """Give each letter none, one or two of the phones, at least cost. Empty if there are too many phones."""
    sounds = without_stress(phones)
    paths: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for index, letter in enumerate(word):
        fewest = len(sounds) - 2 * (len(word) - index - 1)
        longer: dict[int, tuple[int, tuple[int, ...]]] = {}
        for start, (cost, ends) in paths.items():
            for end in range(max(start, fewest), min(start + 2, len(sounds)) + 1):
                path = (cost + costs.get((letter, sounds[start:end]), UNSEEN_COSTS[end - start]), (*ends, end))
                if end not in longer or path < longer[end]:
                    longer[end] = path
        paths = longer
    if not paths:
        return []
    ends = paths[len(sounds)][1]
    return [(letter, phones[start:end]) for letter, start, end in zip(word, (0, *ends), ends, strict=False)]


def alignment_costs(pairs: Iterable[Entry]) -> AlignmentCosts:
    counts = Counter((letter, without_stress(phones)) for letter, phones in pairs)
    letters = Counter(letter for letter, _ in counts.elements())
    return {pair: cost_of(count / letters[pair[0]]) for pair, count in counts.items()}


def align_all(entries: list[Entry]) -> list[list[Entry]]:
    """Viterbi training, started from the words that have a phone for each letter."""
    even = (zip(word, zip(phones), strict=True) for word, phones in entries if len(word) == len(phones))
    costs = alignment_costs(pair for pairs in even for pair in pairs)
    for start in range(4):
        costs = alignment_costs(pair for entry in entries[start::12] for pair in align(*entry, costs))
    return [aligned for entry in entries if (aligned := align(*entry, costs))]


def kneser_ney(texts: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """Interpolated Kneser-Ney costs and back-off costs. What is pruned gives its share to the back-off."""
    seen = {
        size: Counter(text[start : start + size] for text in texts for start in range(len(text) - size + 1))
        for size in MIN_COUNTS
    }
    chances: dict[str, float] = {"": 1 / len(seen[1])}
    backoffs: dict[str, float] = {}
    for size, least in MIN_COUNTS.items():
        contexts = Counter(longer[1:] for longer in seen.get(size + 1, ()))
        weights = {ngram: contexts[ngram] or count for ngram, count in seen[size].items()}
        kept = [ngram for ngram, count in seen[size].items() if count >= least]
        totals: dict[str, int] = defaultdict(int)
        for ngram, weight in weights.items():
            totals[ngram[:-1]] += weight
        shares = {ngram: (weights[ngram] - DISCOUNT) / totals[ngram[:-1]] for ngram in kept}
        for ngram, share in shares.items():
            backoffs[ngram[:-1]] = backoffs.get(ngram[:-1], 1) - share
        for ngram, share in shares.items():
            chances[ngram] = share + backoffs[ngram[:-1]] * chances[ngram[1:]]
    costs = {ngram: cost_of(chance) for ngram, chance in chances.items() if ngram}
    return costs, {history: cost_of(share) for history, share in backoffs.items()}


def train(words: list[str]) -> LetterModel:
    entries = [(word, variants[0]) for word in words if (variants := look_up(word))]
    aligned = align_all([entry for entry in entries if stresses(entry[1]).count("1") == 1])
    counts = Counter(pair for pairs in aligned for pair in pairs)
    pairs = sorted(pair for pair, count in counts.items() if count >= MIN_PAIR_COUNT)
    symbols = {pair: symbol(index) for index, pair in enumerate(pairs)}
    usable = (word for word in aligned if all(pair in symbols for pair in word))
    texts = [EDGE + "".join(symbols[pair] for pair in reversed(word)) + EDGE for word in usable]
    return LetterModel([" ".join((letter, *phones)) for letter, phones in pairs], *kneser_ney(texts))


def report(title: str, words: list[str], read: Callable[[str], Pronunciation]) -> None:
    """A guess is right if it agrees with any of the word's variants."""
    features: dict[str, Callable[[Pronunciation], object]] = {
        "syllables": lambda phones: len(stresses(phones)),
        "main stress": lambda phones: stresses(phones).replace("2", "0"),
        "stress pattern": stresses,
        "rhyme": rhyme_class,
    }
    right: Counter[str] = Counter()
    for word in words:
        if guess := read(word):
            right.update(name for name, of in features.items() if of(guess) in map(of, look_up(word)))
    print(f"{title} ({len(words):,}):", ", ".join(f"{name} {right[name] / len(words):.1%}" for name in features))


def measure(words: list[str]) -> None:
    held_out = {word for word in words if zlib.crc32(word.encode()) % HELD_OUT_ONE_IN == 0 and look_up(word)}
    model = train([word for word in words if word not in held_out])
    guesser = Guesser(lambda spelling: () if spelling in held_out else look_up(spelling), model.read)
    for title, sample in (("all", sorted(held_out)), ("common in verse", sorted(filter(is_common, held_out)))):
        report(f"{title}, letter-to-sound alone", sample, model.read)
        report(f"{title}, whole guesser", sample, lambda word: guesser.guess(word)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true", help="score on held-out words and write nothing")
    parser.add_argument("--output", type=Path, default=MODEL)
    arguments = parser.parse_args()

    words = [word for word in cmudict_words() if word.isalpha()]
    if arguments.measure:
        measure(words)
        return
    with replacing(arguments.output) as scratch:
        train(words).save(scratch)


if __name__ == "__main__":
    main()
