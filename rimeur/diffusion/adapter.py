"""The small weights that turn a pretrained BERT into a denoiser of verse. BERT itself is not stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from rimeur.data.symbols import Symbols
from rimeur.diffusion.denoiser import Denoiser, Sampler
from rimeur.errors import RimeurError
from rimeur.pretrained import load_pretrained

MOST_COUNTED = 24
"""Slots to a line's end, and its syllables, are told to the network up to this number."""


@dataclass(frozen=True)
class AdapterShape:
    base: str = "distilbert/distilbert-base-uncased"
    layers: int = 6
    width: int = 768
    rank: int = 24


def load_base(shape: AdapterShape) -> tuple[Any, Any]:
    """Its tokeniser and the model, which is downloaded on first use."""
    try:
        return load_pretrained(shape.base, "AutoModelForMaskedLM")
    except RimeurError as error:
        raise RimeurError(f"{error}\nWithout a network, use --method continuous, which downloads nothing.") from None


class Adapter(Denoiser):
    """A low-rank change to each of the base's matrices (LoRA), and hints of where a slot stands in its line."""

    Shape = AdapterShape
    controls = ("exact",)

    def __init__(self, shape: AdapterShape, symbols: Symbols, language: str) -> None:
        super().__init__()
        self.shape, self.symbols, self.language = shape, symbols, language
        width = shape.width
        layer = [*[(width, width)] * 4, (width, 4 * width), (4 * width, width)]
        self.changes = nn.ModuleList(
            nn.Sequential(nn.Linear(before, shape.rank, bias=False), nn.Linear(shape.rank, after, bias=False))
            for before, after in [*layer * shape.layers, (width, width)]
        )
        # The last row of each is for what stands outside the poem.
        self.slots_left, self.syllables = (nn.Embedding(MOST_COUNTED + 2, width) for _ in range(2))
        self.symbol_bias = nn.Parameter(torch.zeros(symbols.writable))
        for module in (self.slots_left, self.syllables, *(list(change.children())[1] for change in self.changes)):
            nn.init.zeros_(module.get_parameter("weight"))

    @classmethod
    def can_write(cls, shape: Any) -> Callable[[str], bool]:
        """One slot holds one of the base's tokens."""
        tokenizer, _ = load_base(shape)
        return set(tokenizer.get_vocab()).__contains__

    def objective(self, part: str) -> nn.Module:
        from rimeur.diffusion.masked_loss import MaskedLoss

        return MaskedLoss(self)

    def sampler(self) -> Sampler:
        from rimeur.diffusion.masked_sampler import MaskedSampler

        return MaskedSampler(self)
