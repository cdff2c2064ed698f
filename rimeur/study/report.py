"""Results as text."""

from collections.abc import Sequence

from tabulate import tabulate

from rimeur.study.estimates import CONFIDENCE, Agreement, Estimate
from rimeur.study.results import Criteria, Preferences, Ratings, Results
from rimeur.study.tasks import COMPARE, CRITERIA, RATE


def report(results: Results) -> str:
    tables = [
        _ratings(results.ratings) if results.ratings else "",
        *map(_preferences, results.preferences),
        _criteria(results.criteria) if results.criteria else "",
    ]
    unit = "poem" if results.task is CRITERIA else "stanza"
    level = "nominal" if results.task is COMPARE else "ordinal"
    notes = [
        f"In brackets: {CONFIDENCE:.0%} confidence intervals, which allow for several judgements of one {unit}.",
        *(f"Agreement on {name}: {_agreement(each, level)}." for name, each in results.agreement.items()),
        str(results.screening),
    ]
    return "\n\n".join([*filter(None, tables), "\n".join(notes)])


def _ratings(systems: list[Ratings]) -> str:
    return _table(
        ["", *(each.system for each in systems)],
        *(
            [label, *(f"{each.counts[option] / each.judgements:.1%}" for each in systems)]
            for option, label in RATE.options.items()
        ),
        ["OK or better", *(_percent(each.ok_or_better) for each in systems)],
        ["Good or better", *(_percent(each.good_or_better) for each in systems)],
        ["Stanzas", *(each.stanzas for each in systems)],
        ["Judgements", *(each.judgements for each in systems)],
    )


def _preferences(pair: Preferences) -> str:
    test = pair.sign_test
    table = _table(
        ["Preferred", "Judgements", "Stanzas won"],
        [pair.systems[0], _percent(pair.preferred[0]), test.wins],
        [pair.systems[1], _percent(pair.preferred[1]), test.losses],
        [COMPARE.options["undecided"], _percent(pair.undecided), test.ties],
        ["All", pair.judgements, pair.stanzas],
    )
    return f"{table}\nSign test over stanzas: p = {test.p_value:.3g}. Identical pairs, not shown: {pair.identical}."


def _criteria(systems: list[Criteria]) -> str:
    return _table(
        ["", *(each.system for each in systems)],
        *(
            [question.prompt, *(_bracketed(each.means[question.name], ".2f") for each in systems)]
            for question in CRITERIA.questions
        ),
        ["Poems", *(each.poems for each in systems)],
        ["Judgements", *(each.judgements for each in systems)],
    )


def _table(header: list[str], *rows: Sequence[object]) -> str:
    return str(tabulate(rows, header, disable_numparse=True))


def _percent(estimate: Estimate) -> str:
    return _bracketed(estimate, ".1%")


def _bracketed(estimate: Estimate, form: str) -> str:
    if estimate.interval is None:
        return format(estimate.value, form)
    low, high = estimate.interval
    return f"{estimate.value:{form}} [{low:{form}}, {high:{form}}]"


def _agreement(agreement: Agreement | None, level: str) -> str:
    if agreement is None:
        return "unknown, as no page has two judgements"
    alpha = "undefined" if agreement.alpha is None else f"{agreement.alpha:z.2f}"
    return f"Krippendorff's alpha ({level}) {alpha}; {agreement.exact:.0%} of pairs of judges gave the same answer"
