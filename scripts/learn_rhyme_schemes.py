"""Fit how `rimeur scan` finds English rhyme schemes, and measure it on poets that it was not fitted to."""

import random
from collections import Counter
from collections.abc import Sequence

from measure_french import rhyming_pairs
from prosody_fitting import Record, Weights, arguments, logistic, save, split_by_poet

from rimeur.fsa.rhyme_check import ENGLISH
from rimeur.rhyme.english_scheme import WEIGHTS, pair_features, rhyme_keys

STANZAS_A_POET = 200
UNRHYMED_STANZAS = 300
"""The corpus has no blank verse, so some is made of last words drawn at random."""
PULL = 1.0

Stanza = tuple[list[str], Sequence[object]]


def last_words(record: Record) -> list[str]:
    return [ENGLISH.ending(line) for line in record["lines"]]


def unrhymed(stanzas: Sequence[Stanza], count: int, chance: random.Random) -> list[Stanza]:
    words = sorted({word for stanza, _ in stanzas for word in stanza if word})
    drawn = (chance.sample(words, chance.randint(4, 20)) for _ in range(count))
    return [(stanza, range(len(stanza))) for stanza in drawn]


def fit(records: Sequence[Record]) -> Weights:
    chance = random.Random(0)
    seen: Counter[str] = Counter()
    stanzas: list[Stanza] = []
    for record in chance.sample(records, len(records)):
        seen[record["author"]] += 1
        if seen[record["author"]] <= STANZAS_A_POET:
            stanzas.append((last_words(record), record["scheme"]))
    examples: Counter[tuple[tuple[str, ...], bool]] = Counter()
    for words, scheme in stanzas + unrhymed(stanzas, UNRHYMED_STANZAS, chance):
        examples.update((tuple(sorted(names)), scheme[i] == scheme[j]) for (i, j), names in pair_features(words))
    rows = ([(name, 1.0) for name in names] for names, _ in examples)
    return logistic(rows, [rhymes for _, rhymes in examples], list(examples.values()), PULL)


def report(records: Sequence[Record], name: str) -> None:
    counts: Counter[str] = Counter()
    for record in records:
        words, gold = last_words(record), rhyming_pairs(record["scheme"])
        found = rhyming_pairs(rhyme_keys([words]))
        counts.update(gold=len(gold), found=len(found), right=len(gold & found))
    precision, recall = counts["right"] / counts["found"], counts["right"] / counts["gold"]
    f1 = 2 * precision * recall / (precision + recall)
    print(f"{name:9} {counts['gold']:6} pairs  precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")


def main() -> None:
    given = arguments(__doc__)
    fitting, held_out = split_by_poet(given.data / "prosody/english-rhyme.jsonl.gz")
    if given.fit:
        save(fit(fitting), WEIGHTS)
    report(fitting, "fitted")
    report(held_out, "held out")


if __name__ == "__main__":
    main()
