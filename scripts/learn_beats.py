"""Learn from English verse how often each word takes a beat and ends a line; write the table that Rimeur ships."""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from rimeur.files import replacing, stream_lines
from rimeur.rhyme import beats
from rimeur.rhyme.english import in_dictionary, pronunciations, stresses
from rimeur.words import english_words

MIN_COUNT = 20
"""Rarer words share one row of the table."""
RARE_COUNT = 200
"""Words seen less often than this, nearly all content words, set the default."""
PRIOR_WEIGHT = 5
IAMBIC_LENGTHS = (6, 8, 10)
IAMBIC_SHARE = 0.7
"""A line can look iambic by chance, so this much of its poem must look so too."""


class Tally:
    """How often each word was seen, and how often something was true of it."""

    def __init__(self) -> None:
        self.seen: Counter[str] = Counter()
        self.hits: Counter[str] = Counter()

    def smoothed(self) -> Callable[[str], float]:
        rare = [word for word, count in self.seen.items() if count < RARE_COUNT]
        prior = sum(self.hits[word] for word in rare) / sum(self.seen[word] for word in rare)
        return lambda word: (self.hits[word] + PRIOR_WEIGHT * prior) / (self.seen[word] + PRIOR_WEIGHT)


def poems(corpus: Path) -> Iterator[list[list[str]]]:
    for record in stream_lines(corpus):
        lines = (english_words(line.lower()) for stanza in json.loads(record)["stanzas"] for line in stanza)
        yield [words for line in lines if (words := [word for word in line if word[-1].isalnum() or "'" in word])]


@cache
def shortest_stresses(word: str) -> str:
    """Verse mostly takes the short reading of our, fire and every."""
    return min(map(stresses, pronunciations(word)), key=len, default="")


def iambic_monosyllables(words: list[str]) -> tuple[list[str], list[str]] | None:
    """The weak and the strong monosyllables before the last word, or None if the line is not iambic."""
    placed: tuple[list[str], list[str]] = ([], [])
    position = 0
    for word in words:
        pattern = shortest_stresses(word)
        if len(pattern) == 1:
            placed[position % 2].append(word)
        elif not pattern or (position and (position + pattern.find("1")) % 2 == 0):  # The first foot may be inverted.
            return None
        position += len(pattern)
    if position not in IAMBIC_LENGTHS:
        return None
    if len(shortest_stresses(words[-1])) == 1:
        placed[1].pop()
    return placed


def count(corpus: Path) -> tuple[Tally, Tally]:
    on_beat, at_end = Tally(), Tally()
    listed = cache(in_dictionary)
    for poem in poems(corpus):
        for words in poem:
            at_end.seen.update(words)
            at_end.hits[words[-1]] += 1
        # Guessing at every rare word would be slow, and would scan some lines wrongly.
        readable = [words for words in poem if all(at_end.seen[word] >= MIN_COUNT or listed(word) for word in words)]
        iambic = [placed for placed in map(iambic_monosyllables, readable) if placed]
        if len(iambic) >= IAMBIC_SHARE * len(readable):
            on_beat.seen.update([word for weak, strong in iambic for word in weak + strong])
            on_beat.hits.update([word for _, strong in iambic for word in strong])
    return on_beat, at_end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="poems as JSON lines, such as verse/english-poems.jsonl.gz")
    parser.add_argument("--output", type=Path, default=beats.TABLE)
    arguments = parser.parse_args()

    on_beat, at_end = count(arguments.corpus)
    beat_chance, end_chance = on_beat.smoothed(), at_end.smoothed()
    words = [beats.ANY_OTHER_WORD, *sorted(word for word, seen in at_end.seen.items() if seen >= MIN_COUNT)]
    rows = "".join(f"{word}\t{beat_chance(word):.3g}\t{end_chance(word):.3g}\n" for word in words)
    with replacing(arguments.output) as scratch:
        scratch.write_bytes(gzip.compress(rows.encode(), mtime=0))
    print(f"{len(words):,} rows from {at_end.hits.total():,} lines and {on_beat.seen.total():,} scanned monosyllables")


if __name__ == "__main__":
    main()
