"""Fit how `rimeur scan` finds metre and stress, and measure it by cross-validation over poets."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, product
from typing import Any

import numpy as np
from prosody_fitting import Record, Weights, arguments, logistic, matrix, save, solve

from rimeur.files import stream_lines
from rimeur.fsa.meter import FEET, LENGTHS
from rimeur.fsa.meter_finder import MeterFinder, rarity
from rimeur.fsa.scansion import WEIGHTS, Scansion, is_triple
from rimeur.rhyme.english_stress import spoken_stress, stress_features
from rimeur.rhyme.english_syllables import line_words

SOURCES = ("4b4v", "epg64", "litlab")
WAYS = ("together", "alone")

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
MOST_OFF_BEAT = 4
"""A label that leaves the beat more often is out of step with the scansion, and teaches nothing about stress."""
SOURCE_SHARES = {"4b4v": 0.35, "epg64": 0.6, "litlab": 0.05}
"""The sources disagree on how far stress follows the beat. One output serves all, so this sets the compromise."""
OWN_SCALE = 0.6
"""How freely a source's weights may leave those that all share."""
SMALLEST_WEIGHT = 0.05
FOLDS = 5


def right(found: str, gold: str) -> int:
    return sum(one == other for one, other in zip(found, gold, strict=False))


def fit_stress(lines: Sequence[Record], meter_weights: Weights) -> Weights:
    """Fit shared weights with an offset for each source, then blend the offsets in, so that no source is named."""
    rows = []
    labels: list[int] = []
    scansions = MeterFinder(meter_weights).find([line_words(line["line"]) for line in lines])
    for line, scansion in zip(lines, scansions, strict=True):
        syllables, digits = scansion.syllables(), line["metre"]
        off_beat = len(digits) - right("".join("01"[each.place == "1"] for each in syllables), digits)
        if len(syllables) == len(digits) and off_beat <= MOST_OFF_BEAT:
            labels += map(int, digits)
            for features in map(list, stress_features(syllables, is_triple(scansion.meter))):
                rows.append(features + [(f"{line['source']}|{name}", OWN_SCALE * x) for name, x in features])
    blend: Weights = defaultdict(float)
    for key, weight in logistic(rows, labels, [1] * len(labels), STRESS_PULL, smallest=0).items():
        source, _, name = key.rpartition("|")
        blend[name] += weight * (OWN_SCALE * SOURCE_SHARES[source] if source else 1)
    return {name: round(weight, 2) for name, weight in sorted(blend.items()) if abs(weight) >= SMALLEST_WEIGHT}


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


def folds(lines: Sequence[Record]) -> list[list[Record]]:
    """Deal whole poets, the most quoted first, each to the fold that has least of the sources that quote them."""
    poets = defaultdict(list)
    for line in lines:
        poets[(line["author"] or line["poem"]).split()[-1]].append(line)
    dealt: list[list[Record]] = [[] for _ in range(FOLDS)]
    for own in sorted(poets.values(), key=len, reverse=True):
        quoted = Counter(line["source"] for line in own)
        min(dealt, key=lambda fold: sum(quoted[line["source"]] for line in fold)).extend(own)
    return dealt


def tally(lines: Sequence[Record], weights: dict[str, Weights]) -> Counter[tuple[str, str, str]]:
    """By source and by way of scanning, how many syllables and feet there are, and how many are right."""
    finder, counts = MeterFinder(weights["meter"]), Counter[tuple[str, str, str]]()
    for source in SOURCES:
        chosen = [line for line in lines if line["source"] == source]
        words = [line_words(line["line"]) for line in chosen]
        for way, scansions in zip(WAYS, (finder.find(words), [finder.find([each])[0] for each in words]), strict=True):
            for line, scansion in zip(chosen, scansions, strict=True):
                stress = spoken_stress(scansion.syllables(), is_triple(scansion.meter), weights["stress"])
                counts[source, way, "right"] += right(stress, line["metre"])
                counts[source, way, "syllables"] += max(len(stress), len(line["metre"]))
                if "foot" in line:
                    counts[source, way, "named"] += scansion.meter.name.startswith(line["foot"])
                    counts[source, way, "feet"] += 1
    return counts


def cross_validate(lines: Sequence[Record]) -> None:
    dealt = folds(lines)
    tallies = [tally(held, fit_lines([line for fold in dealt if fold is not held for line in fold])) for held in dealt]
    counts = sum(tallies[1:], tallies[0])
    for source, way in product(SOURCES, WAYS):
        share, *each = (one[source, way, "right"] / one[source, way, "syllables"] for one in (counts, *tallies))
        feet = counts[source, way, "feet"]
        foot = f", foot {counts[source, way, 'named'] / feet:.0%}" if feet else ""
        print(f"{source:7} {way:9} syllables right {share:.1%} ({min(each):.1%} to {max(each):.1%} by fold){foot}")


def main() -> None:
    given = arguments(__doc__)
    lines = [json.loads(record) for record in stream_lines(given.data / "prosody/english-metre.jsonl")]
    if given.fit:
        save(fit_lines(lines), WEIGHTS)
    cross_validate(lines)


if __name__ == "__main__":
    main()
