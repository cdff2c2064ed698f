"""The Transformer that reads a noisy poem, for the denoiser and for each controller."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_TIME_WAVES = 8


class Transformer(nn.Module):
    """A slot starts from its neighbours' vectors as well as its own, and each head leans to one side.

    Word order then need not be discovered, which would take most of a short training run.
    """

    def __init__(self, length: int, inputs: int, width: int, layers: int, heads: int, outputs: int) -> None:
        super().__init__()
        self.entry = nn.Linear(3 * inputs, width)
        self.positions = nn.Embedding(length, width)
        self.time = nn.Sequential(nn.Linear(_TIME_WAVES + 1, width), nn.SiLU(), nn.Linear(width, width))
        self.blocks = nn.ModuleList(_Block(width, heads) for _ in range(layers))
        self.norm, self.exit = nn.LayerNorm(width), nn.Linear(width, outputs, bias=False)
        nn.init.normal_(self.positions.weight, std=0.02)
        nn.init.zeros_(self.exit.weight)
        self.leanings: Tensor
        self.register_buffer("leanings", _leanings(length, heads), persistent=False)

    def forward(self, vectors: Tensor, level: Tensor, wanted: Tensor | None = None) -> Tensor:
        """[n, slots, inputs] at levels [n, 1, 1] to [n, slots, outputs], or to a row for each slot that is `wanted`."""
        slots = vectors.shape[1]
        margined = functional.pad(vectors, (0, 0, 1, 1))
        hidden = self.entry(torch.cat([margined[:, :-2], vectors, margined[:, 2:]], dim=-1))
        waves = (level.sqrt() * torch.arange(1, _TIME_WAVES + 1, device=level.device) * torch.pi / 2).cos()
        is_trimmed = torch.full_like(level, slots < self.positions.num_embeddings)
        leanings = self.leanings[..., :slots, :slots].to(hidden.dtype)
        hidden = hidden + self.time(torch.cat([waves, is_trimmed], dim=-1)) + self.positions.weight[:slots]
        for block in self.blocks:
            hidden = block(hidden, leanings)
        return self.exit(self.norm(hidden if wanted is None else hidden[wanted]))


class _Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.asking = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width, bias=False))
        self.merging = nn.Linear(width, width, bias=False)
        narrowing = nn.Linear(4 * width, width, bias=False)
        self.feeding = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 4 * width, bias=False), nn.ReLU(), narrowing)
        for last in (self.merging, narrowing):
            nn.init.zeros_(last.weight)

    def forward(self, hidden: Tensor, leanings: Tensor) -> Tensor:
        query, key, value = self.asking(hidden).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4).contiguous()
        # On a CPU in bfloat16, torch's fused attention takes 2.5 times as long as this.
        attended = (query * query.shape[-1] ** -0.5 @ key.mT).add_(leanings).softmax(dim=-1) @ value
        hidden = hidden + self.merging(attended.transpose(1, 2).flatten(2))
        return hidden + self.feeding(hidden)


def _leanings(length: int, heads: int) -> Tensor:
    """[1, heads, slots, slots]: attention falls off with distance (ALiBi), and thrice as fast on a head's far side."""
    head, places = torch.arange(heads).view(1, -1, 1, 1), torch.arange(length)
    distances = (places - places[:, None]) * (1 - head % 2 * 2)
    slopes = 0.5 * 2.0 ** (-8 * (head // 2) / max(1, heads // 2))
    return -slopes * torch.maximum(distances, -3 * distances)
