"""The LSTM encoder-decoder with attention.

No layer feeds on a later one's last output, so in training each LSTM is one fused call.
"""

from dataclasses import dataclass, replace
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.inputs import HIDDEN_COUNT, Direction, Role
from rimeur.data.vocabulary import PAD
from rimeur.training.inference import SteppedLstm

_STYLE_SLOTS = 12  # More than are named, so that a new style needs no new checkpoint format.

LstmState = tuple[Tensor, Tensor]
"""Hidden and cell values, [1, rows, width]."""


@dataclass(frozen=True)
class Shape:
    vocabulary: int = 24_000
    embedding: int = 256
    width: int = 384
    heads: int = 4
    encoder_layers: int = 2
    decoder_layers: int = 2
    attention_layers: int = 0
    """Layers of self-attention above the encoder's LSTMs. A line is encoded once, so they cost a search little."""
    feed_forward: int = 0
    """The inner width of a block after each decoder layer. With 0 only the last has one, of twice the width."""


@dataclass(frozen=True)
class Memory:
    """Encoded sources, as each decoder layer attends to them."""

    keys: list[Tensor]  # [sources, heads, head width, length]
    values: list[Tensor]  # [sources, heads, length, head width]
    padding: Tensor  # [sources, 1, 1, length], minus infinity on padding
    slots: Tensor | None = None  # [rows], where each decoder row sits in a [sources, depth] grid
    depth: int = 1

    def shared_by(self, sources: Tensor) -> "Memory":
        """For decoder rows that read these sources, in rising order. Nothing is copied for a row."""
        ranks = torch.arange(len(sources), device=sources.device) - torch.searchsorted(sources, sources)
        depth = int(ranks.max()) + 1
        return replace(self, slots=sources * depth + ranks, depth=depth)


class SequenceDropout(nn.Module):
    """One mask for a whole sequence: on a CPU, drawing one for each token costs as much as a layer."""

    rate = 0.0

    def forward(self, x: Tensor) -> Tensor:  # [rows, length, width]
        if not self.training or not self.rate:
            return x
        return x * functional.dropout(torch.ones_like(x[:, :1]), self.rate)


def _recur(
    lstm: nn.Module, x: Tensor, state: LstmState | None = None, parents: Tensor | None = None
) -> tuple[Tensor, LstmState]:
    if isinstance(lstm, SteppedLstm):
        return lstm(x, state, parents)
    if state is not None and parents is not None:
        state = state[0].index_select(1, parents), state[1].index_select(1, parents)
    if not x.is_cuda:
        return lstm(x, state)
    # Under autocast cuDNN may compute in float16, whose gradients underflow without loss scaling.
    with torch.autocast("cuda", enabled=False):
        return lstm(x.to(next(lstm.parameters()).dtype), state)


def _feed_forward(width: int, inner: int) -> nn.Module:
    return nn.Sequential(nn.LayerNorm(width), nn.Linear(width, inner), nn.ReLU(inplace=True), nn.Linear(inner, width))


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
        both = [_recur(self.rightward, normed)[0], mirrored(_recur(self.leftward, mirrored(normed))[0])]
        return x + self.dropout(torch.cat(both, dim=-1))


class AttendingLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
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

    def attend(self, normed: Tensor, memory: Memory, index: int) -> Tensor:  # [rows, length, width]
        return self.dropout(self.merge(self._gathered(self.query(normed), memory, index)))

    def _gathered(self, queries: Tensor, memory: Memory, index: int) -> Tensor:
        sources = len(memory.padding)
        if memory.slots is not None:
            grid = queries.new_zeros(sources * memory.depth, *queries.shape[1:])
            queries = grid.index_copy_(0, memory.slots, queries)
        scores = self._split_heads(queries.view(sources, -1, queries.shape[-1])) @ memory.keys[index]
        attended = (scores + memory.padding).float().softmax(dim=-1).to(scores.dtype) @ memory.values[index]
        attended = attended.transpose(1, 2).reshape(queries.shape)
        return attended if memory.slots is None else attended.index_select(0, memory.slots)

    def _split_heads(self, x: Tensor) -> Tensor:
        return x.unflatten(-1, (self.heads, -1)).transpose(1, 2)


class SelfAttentionLayer(AttendingLayer):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__(width, heads)
        self.feed_forward = _feed_forward(width, 4 * width)

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        normed = self.attention_norm(x)
        keys, values = self.remember(normed)
        x = x + self.attend(normed, Memory([keys], [values], padding), 0)
        return x + self.dropout(self.feed_forward(x))


class DecoderLayer(AttendingLayer):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__(width, heads)
        self.lstm_norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width, batch_first=True)

    def forward(
        self, x: Tensor, memory: Memory, index: int, state: LstmState | None, parents: Tensor | None
    ) -> tuple[Tensor, LstmState]:
        recurrent, state = _recur(self.lstm, self.lstm_norm(x), state, parents)
        x = x + self.dropout(recurrent)
        return x + self.attend(self.attention_norm(x), memory, index), state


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
        self.self_attention = nn.ModuleList(
            SelfAttentionLayer(width, shape.heads) for _ in range(shape.attention_layers)
        )
        self.encoder_norm = nn.LayerNorm(width)
        self.decoder = nn.ModuleList(DecoderLayer(width, shape.heads) for _ in range(shape.decoder_layers))
        self.between_layers = nn.ModuleList(
            _feed_forward(width, shape.feed_forward) for _ in range(shape.decoder_layers - 1) if shape.feed_forward
        )
        self.feed_forward = _feed_forward(width, shape.feed_forward or 2 * width)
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
        padding = torch.zeros_like(source, dtype=x.dtype).masked_fill(is_padding, -torch.inf)[:, None, None]
        for layer in self.encoder:
            x = layer(x, mirror)
        for layer in self.self_attention:
            x = layer(x, padding)
        x = self.encoder_norm(x)
        keys, values = zip(*(cast(DecoderLayer, layer).remember(x) for layer in self.decoder), strict=True)
        return Memory(list(keys), list(values), padding)

    def decode(
        self,
        memory: Memory,
        previous: Tensor,  # [rows, length]
        countdown: Tensor,  # [rows, length]
        direction: Tensor,  # [rows] or [1]
        style: Tensor,  # [rows] or [1]
        states: list[LstmState] | None = None,
        parents: Tensor | None = None,  # [rows], each one's row of `states`
    ) -> tuple[Tensor, list[LstmState]]:
        """Features [rows, length, embedding] that predict the next tokens, and the states to go on from."""
        task = self.directions(direction) + self.styles(style)
        x = self._embed(self.target_in, previous, self.countdown(countdown) + task[:, None])
        next_states = []
        for index, layer in enumerate(self.decoder):
            x, state = layer(x, memory, index, states[index] if states else None, parents)
            next_states.append(state)
            if index < len(self.between_layers):
                x = x + self.dropout(self.between_layers[index](x))
        return self.out(x + self.dropout(self.feed_forward(x))), next_states

    def token_vectors(self, tokens: Tensor) -> Tensor:
        # On a CPU, a dense gradient would spend its time clearing and adding the whole table.
        return functional.embedding(tokens, self.tokens.weight, sparse=not tokens.is_cuda)

    def _embed(self, projection: nn.Linear, tokens: Tensor, hints: Tensor) -> Tensor:
        x = projection(self.token_vectors(tokens))
        return self.dropout(2 * (x + hints.to(x.dtype)))
