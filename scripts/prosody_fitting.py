"""What the scripts that fit `rimeur scan` share: the split by poet, and logistic regression."""

import argparse
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from rimeur.files import replacing, stream_lines

Record = dict[str, Any]
Weights = dict[str, float]
Rows = Iterable[Iterable[tuple[str, float]]]

HELD_OUT = """Keats Donne Yeats Christina Herbert Dickinson Housman Byron Barrett Poe Cowper Robinson Hood Z300
    Lovelace Swift Finch Brooke Daniel Goldsmith""".split()  # noqa: SIM905
"""Parts of poets' names. Z300 opens the numbers of some poems whose poet is not given."""
SMALLEST_WEIGHT = 0.1


def arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds prosody/")
    parser.add_argument("--fit", action="store_true", help="first rewrite the shipped weights")
    return parser.parse_args()


def split_by_poet(path: Path) -> tuple[list[Record], list[Record]]:
    """The records to fit on, and those held out."""
    halves: tuple[list[Record], list[Record]] = ([], [])
    for record in map(json.loads, stream_lines(path)):
        halves[any(name in (record["author"] or record["poem"]) for name in HELD_OUT)].append(record)
    return halves


def save(weights: Any, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


def matrix(rows: Rows, columns: dict[str, int]) -> sparse.csr_matrix:
    """Names not yet in `columns` are added to it."""
    cells = [(n, columns.setdefault(name, len(columns)), x) for n, row in enumerate(rows) for name, x in row]
    row_numbers, column_numbers, amounts = zip(*cells, strict=True)
    shape = (row_numbers[-1] + 1, len(columns))
    return sparse.csr_matrix((np.array(amounts, float), (row_numbers, column_numbers)), shape)


def solve(loss: Callable[[Any], tuple[float, Any]], names: Iterable[str], start: Any, bounds: Any = None) -> Weights:
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
    return {name: round(float(weight), 2) for name, weight in zip(names, best, strict=True)}


def logistic(rows: Rows, labels: Any, shares: Any, pull: float, smallest: float = SMALLEST_WEIGHT) -> Weights:
    """`shares` weigh the rows, and `pull` says how hard the weights are drawn toward zero."""
    columns: dict[str, int] = {}
    features, signs = matrix(rows, columns), 2 * np.array(labels) - 1
    shares = np.array(shares)

    def loss(weights: Any) -> tuple[float, Any]:
        margins = signs * (features @ weights)
        gradient = features.T @ (-shares * signs * expit(-margins)) + pull * weights
        return shares @ np.logaddexp(0, -margins) + pull * weights @ weights / 2, gradient

    weights = solve(loss, columns, np.zeros(len(columns)))
    return {name: weight for name, weight in sorted(weights.items()) if abs(weight) >= smallest}
