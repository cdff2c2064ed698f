"""Measure French syllable counts and rhyme schemes.

Usage: python scripts/measure_french.py DATA, where DATA holds verse/ and prosody/.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from rimeur.files import stream_lines
from rimeur.reading import parse_poem, read_text
from rimeur.rhyme.french_rhyme import rhyme_groups
from rimeur.rhyme.french_syllables import line_length, line_lengths

TUNING_POETS = {"Joachim Du Bellay", "Pierre de Ronsard", "Louise Labe"}
BALLAD_DEVELOPMENT_STANZAS = 29


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in stream_lines(path)]


def rhyming_pairs(groups: Sequence[object]) -> set[tuple[int, int]]:
    return {(i, j) for i, j in combinations(range(len(groups)), 2) if groups[i] is not None and groups[i] == groups[j]}


def report_alexandrines(poems: list[dict[str, Any]]) -> None:
    sonnets = [[line for stanza in poem["stanzas"] for line in stanza] for poem in poems if "Heredia" in poem["author"]]
    alone = [line_length(line) for sonnet in sonnets for line in sonnet]
    together = [length for sonnet in sonnets for length in line_lengths(sonnet)]
    print(f"Heredia, {len(alone)} lines counted 12: {alone.count(12) / len(alone):.1%} alone, ", end="")
    print(f"{together.count(12) / len(together):.1%} within the poem")


def report_rhyme(stanzas: list[dict[str, Any]]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for stanza in stanzas:
        gold, found = rhyming_pairs(stanza["scheme"]), rhyming_pairs(rhyme_groups([stanza["lines"]]))
        for name in (stanza["author"], "= tuning poets" if stanza["author"] in TUNING_POETS else "= held-out poets"):
            counts[name].update(gold=len(gold), found=len(found), right=len(gold & found))
    for name, count in sorted(counts.items()):
        precision, recall = count["right"] / count["found"], count["right"] / count["gold"]
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{name:20} {count['gold']:6} pairs  precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}")


def report_chance_rhymes(ballad: Path) -> None:
    stanzas = parse_poem(read_text(ballad)).stanzas[:BALLAD_DEVELOPMENT_STANZAS]
    groups = rhyme_groups([[line.text for line in stanza.lines] for stanza in stanzas])
    print(f"Unrhymed ballad: {len(groups) - groups.count(None)} of {len(groups)} lines taken to rhyme")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    report_alexandrines(records(data / "verse/french-poems.jsonl.gz"))
    report_rhyme(records(data / "prosody/french-rhyme.jsonl.gz"))
    report_chance_rhymes(data / "verse/reading-gaol.fr.txt")


if __name__ == "__main__":
    main()
