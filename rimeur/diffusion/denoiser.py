"""What every method of diffusion offers: to training, and to whoever wants a poem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from torch import nn

from rimeur.data.symbols import Symbols
from rimeur.fsa.canvas import Projector

Lines = list[list[int]]
"""A poem's symbols. Each line's last is its ending."""


@dataclass(frozen=True)
class Commission:
    """One poem to write."""

    symbols: Symbols
    """The model's own, and after them any that the user brought."""
    projector: Projector
    topic: Sequence[int] = ()
    control: str = "exact"
    """none, guidance (the paper's) or exact (with projection onto the form)."""
    like: Lines | None = None
    """A poem whose line lengths, tones and rhymes are the targets."""


class Step(NamedTuple):
    poem: Lines
    """The poem, if it had to be finished now. The last step's is the result."""
    guess: Lines
    """The same as the denoiser alone would have it, before any projection."""


class Sampler(Protocol):
    def steps(self, commission: Commission, rng: np.random.Generator) -> Iterator[Step]:
        """All chance is drawn from `rng`."""


class Denoiser(nn.Module, ABC):
    """A method's trained weights. It is made as `kind(shape, symbols, language)`."""

    Shape: ClassVar[type[Any]]
    parts: ClassVar[tuple[str, ...]] = ("denoiser",)
    """What a stage may train."""
    controls: ClassVar[tuple[str, ...]]
    shape: Any

    @classmethod
    def new(cls, shape: Any, symbols: Symbols, language: str) -> Self:
        """To be trained from nothing. Only here may it consult dictionaries."""
        return cls(shape, symbols, language)

    @classmethod
    def can_write(cls, shape: Any) -> Callable[[str], bool]:
        """Which words or characters a model of this shape is able to write."""
        return lambda name: True

    @abstractmethod
    def objective(self, part: str) -> nn.Module:
        """Maps a list of passages to its mean loss, in nats a symbol, and its number of symbols."""

    @abstractmethod
    def sampler(self) -> Sampler:
        """On the device that the weights are on."""
