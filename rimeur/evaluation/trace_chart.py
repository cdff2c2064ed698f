"""The stepwise plot."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rimeur.errors import RimeurError
from rimeur.evaluation.trace import Curves, Trace, mean_trace
from rimeur.files import replacing

_FORMATS = (".png", ".svg", ".pdf")
_INK, _GREY = "#55544f", "#e8e7e3"
_SENSE_COLOURS, _METRE_COLOURS = ("#7fb3d9", "#23598c"), ("#c4c0b4", "#c8553d", "#2f7f6f")
_WIDTHS = (4.2, 2.6, 1.6)
"""Each curve is thinner than the one under it, so that all show where they meet."""
_STYLE: dict[Any, Any] = {
    "axes.edgecolor": _INK,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "legend.frameon": False,
    "lines.solid_capstyle": "round",
    "xtick.color": _INK,
    "ytick.color": _INK,
    "ytick.left": False,
}


def check_chart_path(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise RimeurError(f"cannot draw {path}: a chart's name ends in one of {', '.join(_FORMATS)}")
    if not path.parent.is_dir():
        raise RimeurError(f"cannot draw {path}: there is no folder {path.parent}")
    if path.is_dir():
        raise RimeurError(f"cannot draw {path}: it is a folder")
    if not os.access(path.parent, os.W_OK):
        raise RimeurError(f"cannot draw {path}: its folder is read-only")
    if path.exists() and not overwrite:
        raise RimeurError(f"{path} exists; --force replaces it")


def save_trace_chart(traces: Sequence[Trace], path: Path, overwrite: bool = False) -> None:
    check_chart_path(path, overwrite)
    with rc_context(_STYLE), replacing(path) as scratch:
        draw(traces).savefig(scratch, dpi=160)


def draw(traces: Sequence[Trace]) -> Figure:
    trace = mean_trace(traces)
    figure = Figure(figsize=(10, 4.7), layout=ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.12))
    sense, metre = figure.subplots(1, 2, sharey=True)
    _panel(sense, trace.sense, _SENSE_COLOURS, "Sense", "how much of the finished poem the guess already holds")
    _panel(metre, trace.metre, _METRE_COLOURS, "Metre", "how well the guess keeps the form, before projection")
    note = f", mean of {len(traces)} poems" * (len(traces) > 1)
    note += ", each stretched to the longest run" * any(each.steps != trace.steps for each in traces)
    figure.supxlabel(f"Denoising step{note}", color=_INK, size=10)
    return figure


def _panel(axes: Axes, curves: Curves, colours: Sequence[str], title: str, meaning: str) -> None:
    for (name, values), colour, width in zip(curves.items(), colours, _WIDTHS[-len(colours) :], strict=True):
        axes.plot(range(1, len(values) + 1), values, color=colour, lw=width, label=name, marker="o", markevery=[-1])
    axes.set_title(title, loc="left", size=14, weight="bold", pad=22)
    axes.text(0, 1.03, meaning, transform=axes.transAxes, color=_INK, size=10)
    axes.set(ylim=(-2, 103), xmargin=0.02)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter())
    axes.grid(axis="y", color=_GREY)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=len(curves))
