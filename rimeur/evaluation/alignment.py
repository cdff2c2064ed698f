"""Alignment error rate (Och and Ney 2003) against links that people drew."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.files import stream_lines

_Links = set[tuple[int, int]]


@dataclass(frozen=True)
class GoldSentence:
    french: list[str]
    english: list[str]
    sure: _Links
    possible: _Links
    """Includes the sure links."""


@dataclass(frozen=True)
class AlignmentScore:
    error_rate: float
    precision: float
    recall: float
    sentences: int

    def __str__(self) -> str:
        return (
            f"AER {self.error_rate:.1%} (precision {self.precision:.1%}, recall {self.recall:.1%},"
            f" {self.sentences} sentences)"
        )


def read_gold(path: Path) -> list[GoldSentence]:
    """Read JSON lines of tokens (`fr`, `en`) and 0-based [French, English] links (`sure`, `possible`)."""
    gold = []
    for number, line in enumerate(stream_lines(path), 1):
        try:
            if line.strip():
                gold.append(_sentence(line))
        except (ValueError, KeyError, TypeError):
            raise RimeurError(
                f"{path}, line {number}: expected JSON with tokens (fr, en) and links between them (sure, possible)"
            ) from None
    if not any(sentence.sure for sentence in gold):
        raise RimeurError(f"{path} holds no sure links")
    return gold


def score_alignments(alignments: Iterable[_Links], gold: Sequence[GoldSentence]) -> AlignmentScore:
    proposed = sure = sure_found = possible_found = 0
    for links, sentence in zip(alignments, gold, strict=True):
        proposed += len(links)
        sure += len(sentence.sure)
        sure_found += len(links & sentence.sure)
        possible_found += len(links & sentence.possible)
    return AlignmentScore(
        error_rate=1 - (sure_found + possible_found) / (proposed + sure),
        precision=possible_found / proposed if proposed else 0.0,
        recall=sure_found / sure,
        sentences=len(gold),
    )


def _sentence(line: str) -> GoldSentence:
    record = json.loads(line)
    french, english = record["fr"], record["en"]
    sure, possible = ({(i, j) for i, j in record[kind]} for kind in ("sure", "possible"))
    if any(not tokens or " ".join(tokens).split() != tokens for tokens in (french, english)):
        raise ValueError("not a list of tokens")
    if not all(i in range(len(french)) and j in range(len(english)) for i, j in sure | possible):
        raise ValueError("a link points outside its sentence")
    return GoldSentence(french, english, sure, sure | possible)
