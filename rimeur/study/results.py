"""From judgements to the papers' tables."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations

from rimeur.errors import RimeurError
from rimeur.study.answers import Judgement
from rimeur.study.estimates import Agreement, Clusters, Estimate, SignTest, agreement, mean, share, sign_test
from rimeur.study.key import Key
from rimeur.study.screening import Screening, screen
from rimeur.study.tasks import COMPARE, CRITERIA, RATE, Task


@dataclass(frozen=True)
class Ratings:
    system: str
    stanzas: int
    judgements: int
    counts: dict[str, int]
    ok_or_better: Estimate
    good_or_better: Estimate


@dataclass(frozen=True)
class Preferences:
    systems: tuple[str, str]
    stanzas: int
    judgements: int
    identical: int
    preferred: tuple[Estimate, Estimate]
    undecided: Estimate
    sign_test: SignTest
    """Wins are those of the first of `systems`."""


@dataclass(frozen=True)
class Criteria:
    system: str
    poems: int
    judgements: int
    means: dict[str, Estimate]


@dataclass(frozen=True)
class Results:
    """One of the three tables is filled, with a row for each system or pair that was judged."""

    study: str
    task: Task
    screening: Screening
    agreement: dict[str, Agreement | None]
    ratings: list[Ratings]
    preferences: list[Preferences]
    criteria: list[Criteria]

    def to_json(self) -> str:
        filled = {name: value for name, value in asdict(self).items() if value}
        return json.dumps(filled | {"task": self.task.name}, ensure_ascii=False, indent=2)


def tally(judgements: Sequence[Judgement], key: Key) -> Results:
    kept, screening = screen(judgements, key)
    if not kept:
        raise RimeurError(f"there is no judgement to count. {screening}")
    task = key.task
    groups = {
        systems: [each for each in kept if set(key.items[each.item].systems) == set(systems)]
        for systems in combinations(key.systems, 2 if task is COMPARE else 1)
    }
    judged = [(systems, group) for systems, group in groups.items() if group]
    return Results(
        study=key.study,
        task=task,
        screening=screening,
        agreement={
            question.name: agreement(_clusters(kept, question.name, key), ordinal=task is not COMPARE)
            for question in task.questions
        },
        ratings=[_ratings(systems[0], group, key) for systems, group in judged if task is RATE],
        preferences=[_preferences(systems, group, key) for systems, group in judged if task is COMPARE],
        criteria=[_criteria(systems[0], group, key) for systems, group in judged if task is CRITERIA],
    )


def _ratings(system: str, judgements: list[Judgement], key: Key) -> Ratings:
    question = RATE.questions[0].name
    scores = _clusters(judgements, question, key)
    counts = Counter(each.answers[question] for each in judgements)
    return Ratings(
        system=system,
        stanzas=len(scores),
        judgements=len(judgements),
        counts={option: counts[option] for option in RATE.options},
        ok_or_better=_share(scores, lambda score: score >= RATE.score("ok")),
        good_or_better=_share(scores, lambda score: score >= RATE.score("good")),
    )


def _preferences(systems: tuple[str, ...], judgements: list[Judgement], key: Key) -> Preferences:
    votes = _clusters(judgements, COMPARE.questions[0].name, key)
    return Preferences(
        systems=(systems[0], systems[1]),
        stanzas=len(votes),
        judgements=len(judgements),
        identical=sum(item.systems == systems for item in key.identical),
        preferred=(_share(votes, lambda vote: vote > 0), _share(votes, lambda vote: vote < 0)),
        undecided=_share(votes, lambda vote: vote == 0),
        sign_test=sign_test(votes),
    )


def _criteria(system: str, judgements: list[Judgement], key: Key) -> Criteria:
    means = {
        question.name: mean(_clusters(judgements, question.name, key), 1, len(CRITERIA.options))
        for question in CRITERIA.questions
    }
    return Criteria(system, len({each.item for each in judgements}), len(judgements), means)


def _clusters(judgements: Sequence[Judgement], question: str, key: Key) -> Clusters:
    by_page = defaultdict(list)
    for each in judgements:
        by_page[each.item].append(_value(each, question, key))
    return [by_page[item] for item in key.items if item in by_page]


def _value(judgement: Judgement, question: str, key: Key) -> int:
    """A score from 1 to 5; or a vote, which is 1 for the system that was named earlier, whichever side it stood on."""
    answer = judgement.answers[question]
    if key.task is not COMPARE:
        return key.task.score(answer)
    first, second = map(key.systems.index, key.items[judgement.item].systems)
    return {"first": 1, "second": -1, "undecided": 0}[answer] * (1 if first < second else -1)


def _share(clusters: Clusters, holds: Callable[[float], bool]) -> Estimate:
    return share([[holds(value) for value in values] for values in clusters])
