"""Results as a picture."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from rimeur.errors import RimeurError
from rimeur.files import replacing
from rimeur.study.estimates import CONFIDENCE, Estimate
from rimeur.study.results import Criteria, Preferences, Ratings, Results
from rimeur.study.tasks import CRITERIA, RATE

_FORMATS = (".png", ".svg", ".pdf")
_RED, _PALE_RED, _GREY, _PALE_BLUE, _BLUE = "#d6725c", "#f3c0ab", "#e2e2e0", "#b3d2e8", "#5c9bcb"
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A system's name may hold dollar signs.
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "legend.frameon": False,
    "ytick.left": False,
}


def save_chart(results: Results, path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise RimeurError(f"cannot draw {path}: a chart's name ends in one of {', '.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise RimeurError(f"cannot draw {path}: there is no folder {path.parent}")
    with rc_context(_STYLE), replacing(path) as scratch:
        draw(results).savefig(scratch, dpi=160)


def draw(results: Results) -> Figure:
    rows = len(results.ratings) + len(results.preferences) + 2 * len(results.criteria)
    figure = Figure(figsize=(8, 1.5 + 0.55 * rows), layout="constrained")
    axes = figure.subplots()
    if results.ratings:
        _ratings(axes, results.ratings)
    elif results.preferences:
        _preferences(axes, results.preferences)
    else:
        _criteria(axes, results.criteria)
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=len(RATE.options) if results.ratings else 3)
    return figure


def _ratings(axes: Axes, systems: list[Ratings]) -> None:
    shares = {
        label: [each.counts[option] / each.judgements for each in systems] for option, label in RATE.options.items()
    }
    _stack(axes, shares, [_RED, _PALE_RED, _GREY, _PALE_BLUE, _BLUE])
    axes.set_yticks(range(len(systems)), [f"{each.system}\nn = {each.judgements}" for each in systems])
    axes.set_title("Ratings, as a share of judgements")


def _preferences(axes: Axes, pairs: list[Preferences]) -> None:
    shares = {
        "Prefer the one named at left": [pair.preferred[0].value for pair in pairs],
        "Cannot decide": [pair.undecided.value for pair in pairs],
        "Prefer the one named at right": [pair.preferred[1].value for pair in pairs],
    }
    _stack(axes, shares, [_PALE_BLUE, _GREY, _PALE_RED])
    axes.set_yticks(range(len(pairs)), [pair.systems[0] for pair in pairs])
    right = axes.secondary_yaxis("right")
    right.set_ticks(range(len(pairs)), [f"{pair.systems[1]}\np = {pair.sign_test.p_value:.3g}" for pair in pairs])
    right.tick_params(length=0)
    right.spines[:].set_visible(False)
    axes.set_title("Preferences, as a share of judgements, with the sign test")


def _stack(axes: Axes, shares: Mapping[str, Sequence[float]], colours: Sequence[str]) -> None:
    edges = np.cumsum(list(shares.values()), axis=0)
    for (label, widths), ends, colour in zip(shares.items(), edges, colours, strict=True):
        bars = axes.barh(range(len(widths)), widths, 0.7, ends - widths, color=colour, edgecolor="white", label=label)
        axes.bar_label(bars, [f"{width:.0%}" if width >= 0.05 else "" for width in widths], label_type="center")
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _criteria(axes: Axes, systems: list[Criteria]) -> None:
    rows = np.arange(len(CRITERIA.questions))
    for index, each in enumerate(systems):
        means = list(each.means.values())
        offset = 0.6 * ((index + 0.5) / len(systems) - 0.5)
        margins = np.transpose([_margins(mean) for mean in means])
        label = f"{each.system} (n = {each.judgements})"
        axes.errorbar([mean.value for mean in means], rows + offset, xerr=margins, fmt="o", capsize=3, label=label)
    axes.set_yticks(rows, [question.prompt for question in CRITERIA.questions])
    axes.set(xlim=(0.9, 5.1), xticks=range(1, 6), title=f"Mean scores, with {CONFIDENCE:.0%} confidence intervals")
    axes.grid(axis="x", color=_GREY)


def _margins(estimate: Estimate) -> tuple[float, float]:
    low, high = estimate.interval or (estimate.value, estimate.value)
    return estimate.value - low, high - estimate.value
