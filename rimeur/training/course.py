"""What a kind of model must supply to be trained by the one loop."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from torch import nn

from rimeur.training.recipes import MixingStage

Position = tuple[int, int]


class Lesson(NamedTuple):
    objective: nn.Module
    batches: Callable[[Position], Iterator[tuple[Any, Position]]]


class Course(Protocol):
    """A recipe, at work in a run's folder. Each `network` is the course's own, or a copy of it."""

    @property
    def stages(self) -> Sequence[MixingStage]: ...
    @property
    def checkpoint_seconds(self) -> float: ...
    @property
    def shipped(self) -> Path:
        """The shipped model of its kind."""

    def begin(self, start_from: Path | None) -> None:
        """Make the starting model, unless the run has one."""

    def network(self) -> nn.Module:
        """What is trained, as it stood at the start."""

    def awaits_model(self, stage: Any) -> bool:
        """Whether the stage's corpora can only be prepared once the stages before it have run."""

    def prepare(self, stage: Any, network: Any) -> None: ...

    def lesson(self, stage: Any, network: Any) -> Lesson: ...

    def save(self, network: Any) -> None: ...

    def perplexities(self, network: Any) -> dict[str, float]:
        """On the development corpus."""
