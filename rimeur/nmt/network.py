"""The LSTM encoder-decoder with attention.

No layer feeds on a later one's last output, so in training each LSTM is one fused call.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.inputs import HIDDEN_COUNT, Direction, Role
from rimeur.data.vocabulary import PAD

_STYLE_SLOTS = 12  # More than are named, so that a new style needs no new checkpoint format.

State = list[tuple[Tensor, Tensor]]
"""Each decoder layer's hidden and cell values, [rows, width]."""


@dataclass(frozen=True)
class Shape:
    vocabulary: int = 24_000
    embedding: int = 256
    width: int = 384
    heads: int = 4
    encoder_layers: int = 2
    decoder_layers: int = 2


@dataclass(frozen=True)
class Memory:
    """Encoded sources, as each decoder layer attends to them."""

    keys: list[Tensor]  # [sources, heads, head width, length]
    values: list[Tensor]  # [sources, heads, length, head width]
    padding: Tensor  # [sources, 1, 1, length], minus infinity on padding

    def select(self, sources: Tensor) -> "Memory":
        return Memory([k[sources] for k in self.keys], [v[sources] for v in self.values], self.padding[sources])


class SequenceDropout(nn.Module):
    """One mask for a whole sequence: on a CPU, drawing one for each token costs as much as a layer."""

    rate = 0.0

    def forward(self, x: Tensor) -> Tensor:  # [rows, length, width]
        if not self.training or not self.rate:
            return x
        return x * functional.dropout(torch.ones_like(x[:, :1]), self.rate)


class EncoderLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.rightward = nn.LSTM(width, width // 2, batch_first=True)
        self.leftward = nn.LSTM(width, width // 2, batch_first=True)
        self.dropout = SequenceDropout()

    def forward(self, x: Tensor, mirror: Tensor) -> Tensor:
        def mirrored(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, mirror).view_as(values)

        normed = self.norm(x)
        both = [self.rightward(normed)[0], mirrored(self.leftward(mirrored(normed))[0])]
        return x + self.dropout(torch.cat(both, dim=-1))


class DecoderLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.lstm_norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width, batch_first=True)
        self.attention_norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width, bias=False)
        self.key = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        self.merge = nn.Linear(width, width, bias=False)
        self.dropout = SequenceDropout()

    def remember(self, encoded: Tensor) -> tuple[Tensor, Tensor]:
        keys = self._split_heads(self.key(encoded))
        keys = keys.transpose(2, 3) * keys.shape[-1] ** -0.5
        return keys.contiguous(), self._split_heads(self.value(encoded)).contiguous()

    def forward(self, x: Tensor, keys: Tensor, values: Tensor, padding: Tensor) -> Tensor:
        x = x + self.dropout(self.lstm(self.lstm_norm(x))[0])
        return self.attend(x, keys, values, padding)

    def attend(self, x: Tensor, keys: Tensor, values: Tensor, padding: Tensor) -> Tensor:
        # Rows that share a source lie together, and attend as one longer row of queries.
        queries = self._split_heads(self.query(self.attention_norm(x)).view(len(keys), -1, x.shape[-1]))
        weights = (queries @ keys + padding).softmax(dim=-1)
        attended = (weights @ values).transpose(1, 2).reshape(x.shape)
        return x + self.dropout(self.merge(attended))

    def _split_heads(self, x: Tensor) -> Tensor:
        return x.unflatten(-1, (self.heads, -1)).transpose(1, 2)


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        width = shape.width
        self.tokens = nn.Embedding(shape.vocabulary, shape.embedding)
        self.roles = nn.Embedding(len(Role), width)
        self.directions = nn.Embedding(len(Direction), width)
        self.styles = nn.Embedding(_STYLE_SLOTS, width)
        self.countdown = nn.Embedding(HIDDEN_COUNT + 1, width)
        self.source_in = nn.Linear(shape.embedding, width, bias=False)
        self.target_in = nn.Linear(shape.embedding, width, bias=False)
        self.encoder = nn.ModuleList(EncoderLayer(width) for _ in range(shape.encoder_layers))
        self.encoder_norm = nn.LayerNorm(width)
        self.decoder = nn.ModuleList(DecoderLayer(width, shape.heads) for _ in range(shape.decoder_layers))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.out = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, shape.embedding, bias=False))
        self.token_bias = nn.Parameter(torch.zeros(shape.vocabulary))
        self.dropout = SequenceDropout()
        for table in (self.tokens, self.roles, self.directions, self.styles, self.countdown):
            nn.init.normal_(table.weight, std=0.05)

    def set_dropout(self, rate: float) -> None:
        for module in self.modules():
            if isinstance(module, SequenceDropout):
                module.rate = rate

    def encode(self, source: Tensor, roles: Tensor) -> Memory:  # both [sources, length]
        is_padding = source == PAD
        places = torch.arange(source.numel(), device=source.device).view_as(source)
        last = places[:, :1] + (~is_padding).sum(dim=1, keepdim=True) - 1
        # Reversing each row up to its padding keeps results independent of the rest of the batch.
        mirror = torch.where(is_padding, places, places[:, :1] + last - places).flatten()
        x = self._embed(self.source_in, source, self.roles(roles))
        for layer in self.encoder:
            x = layer(x, mirror)
        x = self.encoder_norm(x)
        keys, values = zip(*(layer.remember(x) for layer in self.decoder), strict=True)
        padding = torch.zeros_like(source, dtype=keys[0].dtype).masked_fill(is_padding, -torch.inf)
        return Memory(list(keys), list(values), padding[:, None, None])

    def decode(self, memory: Memory, previous: Tensor, countdown: Tensor, direction: Tensor, style: Tensor) -> Tensor:
        """Features [rows, length, embedding] for whole targets; a source's rows lie together."""
        x = self._embed_target(previous, countdown, direction, style)
        for layer, keys, values in zip(self.decoder, memory.keys, memory.values, strict=True):
            x = layer(x, keys, values, memory.padding)
        return self._features(x)

    def token_vectors(self, tokens: Tensor) -> Tensor:
        # A dense gradient would clear and add the whole table at every lookup.
        return functional.embedding(tokens, self.tokens.weight, sparse=True)

    def _embed_target(self, previous: Tensor, countdown: Tensor, direction: Tensor, style: Tensor) -> Tensor:
        task = self.directions(direction) + self.styles(style)
        return self._embed(self.target_in, previous, self.countdown(countdown) + task[:, None])

    def _embed(self, projection: nn.Linear, tokens: Tensor, hints: Tensor) -> Tensor:
        x = projection(self.token_vectors(tokens))
        return self.dropout(2 * (x + hints.to(x.dtype)))

    def _features(self, x: Tensor) -> Tensor:
        return self.out(x + self.dropout(self.feed_forward(x)))
