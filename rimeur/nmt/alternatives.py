"""Other versions of chosen lines: each line on its own, and each rhyme group on other sounds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from rimeur.nmt.beam import BeamSettings
from rimeur.nmt.choosing import Choosing, Outcome
from rimeur.nmt.jobs import Candidate
from rimeur.words import MARKS

_WORDS_THAT_MUST_DIFFER = 3


@dataclass
class Alternatives:
    versions: list[Candidate] = field(default_factory=list)
    """These fit the line's metre and its rhyme partners as they stand."""
    other_rhymes: list[Candidate] = field(default_factory=list)
    """The line in each other class that its group could take, best first."""
    group: tuple[int, ...] = ()
    """The lines, repeats included, that would change rhyme with it."""


def find_alternatives(choosing: Choosing, outcomes: Sequence[Outcome], count: int) -> dict[int, Alternatives]:
    endings = {}
    for outcome in outcomes:
        bundle = outcome.bundle
        sounds = {line: option.sound for line, option in zip(bundle.lines, outcome.choice.options, strict=True)}
        for line in bundle.lines:
            partners = [sounds[other] for other in sounds if (min(other, line), max(other, line)) in bundle.partners]
            endings[line] = _fitting_sounds(choosing, line, partners, choosing.ledger.costs(bundle), count + 2)
    written = choosing.write(endings, BeamSettings(width=2 * count + 4, kept=2 * count + 4))

    found = {}
    for outcome in outcomes:
        chosen = outcome.lines(outcome.choice)
        taken = choosing.ledger.costs(outcome.bundle)
        can_change = outcome.bundle.partners and all(chosen.values())
        others = [outcome.lines(other) for other in outcome.others if can_change and not taken[other.rhyme_class]]
        for line, candidate in chosen.items():
            if candidate:
                found[line] = Alternatives(
                    _distinct(candidate, written[line], count),
                    [version for other in others[:count] if (version := other[line])],
                    tuple(choosing.ledger.lines_of(outcome.bundle)),
                )
    return found


def _fitting_sounds(
    choosing: Choosing, line: int, partners: list[int], taken: Mapping[str, float], count: int
) -> list[int]:
    lexicon, scores = choosing.lexicon, choosing.last_word_scores[line]
    classes = lexicon.sounds["rhyme_class"]
    if partners:
        fitting = classes == classes[partners[0]]
    else:
        fitting = ~np.isin(classes, [lexicon.classes.get(name, -1) for name in taken if taken[name]])
    (sounds,) = np.nonzero(fitting & np.isfinite(scores))
    ranked = sounds[np.argsort(-scores[sounds], kind="stable")[: 10 * count]].tolist()
    return [sound for sound in ranked if not any(choosing.chooser.clash(sound, other) for other in partners)][:count]


def _distinct(first: Candidate, candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    """The best candidates that really differ, from `first` and from each other."""
    picked = [first]
    for candidate in candidates:
        words = set(candidate.words) - MARKS
        needed = min(_WORDS_THAT_MUST_DIFFER, len(words))
        if all(len(words ^ (set(other.words) - MARKS)) >= needed for other in picked):
            picked.append(candidate)
    return picked[1 : count + 1]
