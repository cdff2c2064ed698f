"""What the poet does for a sketch: the lines that are not locked, and the gaps in those that are."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from rimeur.web.sketch import Sketch

if TYPE_CHECKING:
    from rimeur.api.generate import Poet

PoetLoader = Callable[[str], "Poet"]
"""Takes a method's name."""


def load_poet(method: str, model: Path | None = None, device: str = "auto") -> "Poet":
    from rimeur.api.generate import Poet

    return Poet(model, method=method, device=device)


class Writer:
    def __init__(self, loader: PoetLoader) -> None:
        self._poet = cache(loader)
        self._turn = Lock()

    def write_rest(self, sketch: Sketch) -> Iterator[Mapping[str, object]]:
        """The poem as it stands at each step, and then the finished poem with its seed."""
        brief, kept = sketch.brief(), sketch.kept_rows()
        yield {"loading": True}
        with self._turn:
            (writing,) = self._poet(sketch.method).writings(brief)
            for step in writing.steps():
                texts = [line.text for line in writing.poem(step.poem).lines]
                yield {"forming": texts}
        # A line without gaps stays as typed, whatever the poet makes of its script and punctuation.
        lines = [
            sketch.lines[index].text if row and text.startswith(row) else text
            for index, (row, text) in enumerate(zip(kept, texts, strict=True))
        ]
        yield {"lines": lines, "seed": writing.seed}
