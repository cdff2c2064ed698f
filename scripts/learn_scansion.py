"""Fit how `rimeur scan` finds metre and stress, and measure it on poets that it was not fitted to."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from prosody_fitting import Record, Weights, arguments, logistic, matrix, save, solve, split_by_poet

from rimeur.api.scan import scan_line, scan_poem
from rimeur.fsa.meter import FEET, LENGTHS
from rimeur.fsa.meter_finder import MeterFinder, rarity
from rimeur.fsa.scansion import WEIGHTS, Scansion, is_triple
from rimeur.poem import Line, Poem, Stanza
from rimeur.rhyme.english_stress import spoken_stress, stress_features
from rimeur.rhyme.english_syllables import line_words

SOURCES = ("4b4v", "epg64", "litlab")

FIRST_COSTS = {
    "polysyllable": (1, 2),
    "monosyllable on 0": (0.8, 0.8),
    "monosyllable on 1": (1, 1),
    "small word on 1": (0.3, 1.3),
    "full word on 1": (0, 0),
    "syncope": (1, 1),
    "glide": (1, 1),
    "merger": (0.5, 0.5),
    "hiatus": (1, 1),
    "syllabic": (1.5, 1.5),
    "sounded": (3, 3),
    "shorter variant": (0.2, 0.2),
    "other variant": (0.7, 0.7),
    "extra 0": (3.5, 4.5),
    "extra 1": (7, 7),
    "missing 0": (4.5, 2),
    "missing 1": (7, 7),
    "1 on 0": (2.5, 2.5),
    "0 on 1": (2, 3),
    "1 on 0 after a pause": (1.5, 1.5),
    "0 on 1 after a pause": (1, 1.5),
}
"""In duple and in triple metre. Fitting starts here, and is drawn back toward here."""
FIRST_METER_WEIGHTS = (
    {f"{feet}: {name}": costs[n] for name, costs in FIRST_COSTS.items() for n, feet in enumerate(("duple", "triple"))}
    | {"overrun": 4.0, "shortfall": 4.0}
    | dict(zip(FEET, (0, 1.5, 1.5, 2), strict=True))
    | dict(zip(LENGTHS, (2, 1, 0.5, 0, 0, 1, 2, 2), strict=True))
)
ROUNDS, CANDIDATES = 3, 10
METER_PULL, STRESS_PULL = 2.0, 3.0
SOURCE_SHARES = {"4b4v": 0.7, "epg64": 1.0, "litlab": 0.3}
"""The sources disagree on how far stress follows the beat. One output serves all, so this sets the compromise."""


def right(found: str, gold: str) -> int:
    return sum(one == other for one, other in zip(found, gold, strict=False))


def fit_stress(lines: Sequence[Record], meter_weights: Weights) -> Weights:
    """Only lines whose syllables the search and the label count alike can be learnt from."""
    rows, labels, shares = [], [], []
    scansions = MeterFinder(meter_weights).find([line_words(line["line"]) for line in lines])
    for line, scansion in zip(lines, scansions, strict=True):
        if len(syllables := scansion.syllables()) == len(line["metre"]):
            rows += stress_features(syllables, is_triple(scansion.meter))
            labels += map(int, line["metre"])
            shares += [SOURCE_SHARES[line["source"]]] * len(syllables)
    return logistic(rows, labels, shares, STRESS_PULL)


def fit_meter(lines: Sequence[Record], meter_weights: Weights, stress_weights: Weights) -> Weights:
    """Make the best of each line's candidate scansions likely: those nearest to the label, or in its stated metre."""
    scanner = MeterFinder(meter_weights).every_meter
    rows, licence_costs, merits = [], [], []
    for line in lines:
        for scansion in islice(scanner.scansions(line_words(line["line"])), CANDIDATES):
            rows.append(scansion.charges + rarity(scansion.meter))
            licence_costs.append(dict(scansion.meter.patterns)[scansion.pattern])
            merits.append(merit(scansion, line, stress_weights))
    columns = {name: number for number, name in enumerate(FIRST_METER_WEIGHTS)}
    features, first = matrix(rows, columns), np.array(list(FIRST_METER_WEIGHTS.values()), float)

    def chances(scores: Any) -> tuple[float, Any]:
        by_line = scores.reshape(len(lines), CANDIDATES)
        totals = np.logaddexp.reduce(by_line, axis=1, keepdims=True)
        return totals.sum(), np.exp(by_line - totals).ravel()

    def loss(weights: Any) -> tuple[float, Any]:
        scores = -(features @ weights) - licence_costs
        (every, believed), (good, wanted) = chances(scores), chances(scores + merits)
        pull = METER_PULL * (weights - first)
        return every - good + pull @ (weights - first) / 2, features.T @ (wanted - believed) + pull

    # The labelled lines are mixed on purpose, so they cannot tell how common each metre is.
    fixed = {*FEET, *LENGTHS}
    bounds = [
        (x, x) if name in fixed else (-1 if "word on" in name else 0, None) for name, x in FIRST_METER_WEIGHTS.items()
    ]
    return solve(loss, columns, first, bounds)


def merit(scansion: Scansion, line: Record, stress_weights: Weights) -> float:
    stress = spoken_stress(scansion.syllables(), is_triple(scansion.meter), stress_weights)
    wrong = max(len(stress), len(line["metre"])) - right(stress, line["metre"])
    foot = line.get("foot") or ("iambic" if line.get("template", "").startswith("0101") else "")
    return -1.5 * wrong - 1.5 * (not scansion.meter.name.startswith(foot))


def fit_lines(lines: Sequence[Record]) -> dict[str, Weights]:
    meter_weights = FIRST_METER_WEIGHTS
    for _ in range(ROUNDS):
        meter_weights = fit_meter(lines, meter_weights, fit_stress(lines, meter_weights))
    return {"meter": meter_weights, "stress": fit_stress(lines, meter_weights)}


def report_stress(lines: Sequence[Record], name: str) -> None:
    for source in SOURCES:
        chosen = [line for line in lines if line["source"] == source]
        random.Random(0).shuffle(chosen)
        poem = Poem((Stanza(tuple(Line(line["line"]) for line in chosen)),))
        ways = {
            "together": scan_poem(poem, language="en").lines,
            "alone": [scan_line(each.text) for each in poem.lines],
        }
        shown = []
        for way, scanned in ways.items():
            pairs = [(found.stress or "", line["metre"]) for found, line in zip(scanned, chosen, strict=True)]
            share = sum(right(*pair) for pair in pairs) / sum(max(map(len, pair)) for pair in pairs)
            feet = [
                (found.meter or "").startswith(line["foot"])
                for found, line in zip(scanned, chosen, strict=True)
                if "foot" in line
            ]
            shown.append(f"{share:.1%} {way}" + (f" (foot {np.mean(feet):.0%})" if feet else ""))
        print(f"{name:9} {source:7} {len(chosen):4} lines, syllables right: {', '.join(shown)}")


def main() -> None:
    given = arguments(__doc__)
    fitting, held_out = split_by_poet(given.data / "prosody/english-metre.jsonl")
    if given.fit:
        save(fit_lines(fitting), WEIGHTS)
    report_stress(fitting, "fitted")
    report_stress(held_out, "held out")


if __name__ == "__main__":
    main()
