"""SongCi checked against the cipai that they name."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rimeur.errors import RimeurError
from rimeur.evaluation.poem_sets import cipai_name, songci_text
from rimeur.evaluation.songci_check import SongCiScores, check_songci, mean_scores
from rimeur.fsa.cipai import cipai_variants, find_cipai
from rimeur.poem import Poem


@dataclass(frozen=True)
class CheckedSongCi:
    poem: int
    """Its place among all the poems, from 1."""
    cipai: str
    variant: int
    scores: dict[str, float]


@dataclass
class CipaiReport:
    """Poems that name no cipai, or an unknown one, are counted apart."""

    checked: list[CheckedSongCi] = field(default_factory=list)
    unchecked: list[int] = field(default_factory=list)

    def add(self, number: int, poem: Poem, variant: int | None = None) -> None:
        """A record does not state its variant. Without one, the poem is held to the one that it fits best."""
        try:
            name = find_cipai(cipai_name(poem)).name
        except RimeurError:
            self.unchecked.append(number)
            return
        variants = range(1, cipai_variants()[name] + 1) if variant is None else [variant]
        scores = {each: check_songci(songci_text(poem), find_cipai(name, each)) for each in variants}
        best = max(scores, key=lambda each: sum(scores[each]))
        self.checked.append(CheckedSongCi(number, name, best, scores[best]._asdict()))

    def summary(self) -> Iterator[str]:
        faulty = [each for each in self.checked if min(each.scores.values()) < 100]
        yield (
            f"SongCi true to their cipai: {len(self.checked) - len(faulty)} of {len(self.checked)} "
            f"({len(self.unchecked)} more name no known cipai)"
        )
        for each in faulty:
            yield f"  not: poem {each.poem}, {each.cipai} variant {each.variant}: {_shown(each.scores)}"
        if self.checked:
            yield f"mean: {_shown(mean_scores(SongCiScores(**each.scores) for each in self.checked)._asdict())}"


def _shown(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.2f}" for name, value in scores.items())
