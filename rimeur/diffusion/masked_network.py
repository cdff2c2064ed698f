"""A pretrained BERT with an adapter: it reads canvases, and scores the symbols for their open slots."""

from collections.abc import Sequence
from copy import copy
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rimeur.data.symbols import PADDING, UNKNOWN, Symbols
from rimeur.diffusion.adapter import MOST_COUNTED, Adapter, load_base
from rimeur.errors import RimeurError
from rimeur.fsa.canvas import NO_SLOT, OPEN
from rimeur.ragged import Ints, padded
from rimeur.training.devices import fast_dtype
from rimeur.training.inference import fast_linear, speed_up
from rimeur.words import LINE_BREAK

_OUTSIDE = MOST_COUNTED + 1


class MaskedNetwork(nn.Module):
    """Its input is the start token, a poem's topic words, the separator, and then one token for each slot."""

    def __init__(self, adapter: Adapter, merged: bool) -> None:
        """`merged` adds the adapter's changes into the base once: faster, but they can then not be trained."""
        super().__init__()
        self._tokenizer, base = load_base(adapter.shape)
        device = adapter.symbol_bias.device
        self.adapter, self._base = adapter, [base.requires_grad_(False).eval().to(device)]  # Listed, to stay frozen.
        output = base.get_output_embeddings()
        matrices = [module for module in base.modules() if isinstance(module, nn.Linear) and module is not output]
        sizes = [(change[0].in_features, change[1].out_features) for change in adapter.changes]  # type: ignore[index]
        if sizes != [(matrix.in_features, matrix.out_features) for matrix in matrices]:
            raise RimeurError(f"{adapter.shape.base} is not a BERT of the adapter's layers and width")
        for matrix, change in zip(matrices, adapter.changes, strict=True):
            if merged:
                down, up = change.parameters()
                matrix.weight += up.detach() @ down.detach()
            else:
                matrix.register_forward_hook(partial(_changed, change))
        if merged:
            speed_up(base, device)
        else:
            base.to(fast_dtype(device))
        base.set_attn_implementation("eager")  # Fused attention is slower on rows this short and this varied.
        self.most_slots: int = base.config.max_position_embeddings
        tokens = [pieces[0] for pieces in self._pieces(adapter.symbols.names[: adapter.symbols.writable])]
        weight, bias = output.weight[tokens], output.bias[tokens]
        self._output = fast_linear(weight, bias) if merged else partial(functional.linear, weight=weight, bias=bias)
        self._transform = _head(base)
        self._vectors = self._vectors_for(adapter.symbols.names)

    def reading(self, symbols: Symbols) -> "MaskedNetwork":
        """A copy that shares its weights, and also reads the user's words that follow the adapter's symbols."""
        other, known = copy(self), len(self.adapter.symbols)
        if len(symbols) > known:
            other._vectors = torch.cat([self._vectors[:known], self._vectors_for(symbols.names[known:])])
        return other

    def forward(self, canvases: Ints, syllables: Ints, topics: Sequence[Sequence[int]]) -> Tensor:
        """Scores [open slots, writable symbols] for `canvases` [n, lines, width], whose lines have `syllables`."""
        vectors = self._vectors
        start, separator, mask = range(len(vectors) - 3, len(vectors))
        slots_left = np.broadcast_to(np.arange(canvases.shape[2])[::-1], canvases.shape)
        lengths = np.broadcast_to(syllables[..., None], canvases.shape)
        rows: list[Ints] = []
        for canvas, left, length, topic in zip(canvases, slots_left, lengths, topics, strict=True):
            used = canvas != NO_SLOT
            hints = np.stack([left[used], length[used]]).clip(max=MOST_COUNTED)
            row = np.pad(np.vstack([canvas[used], hints]), [(0, 0), (len(topic) + 2, 1)], constant_values=_OUTSIDE)
            row[0, : len(topic) + 2], row[0, -1] = [start, *topic, separator], separator
            rows.append(row + 2)
        device = vectors.device
        tokens, left, length = (torch.from_numpy(padded(part) - 2).to(device) for part in zip(*rows, strict=True))
        present, is_open = tokens != NO_SLOT, tokens == OPEN
        hints = self.adapter.slots_left(left.clamp(min=0)) + self.adapter.syllables(length.clamp(min=0))
        inputs = vectors[torch.where(is_open, mask, tokens)] + hints.to(vectors.dtype)
        features = self._base[0].base_model(inputs_embeds=inputs, attention_mask=present).last_hidden_state[is_open]
        for module in self._transform:
            features = module(features)
        return self._output(features).float() + self.adapter.symbol_bias

    def _vectors_for(self, names: Sequence[str]) -> Tensor:
        """A word that the base spells in pieces is read as their mean. Start, separator and mask come last."""
        table: Tensor = self._base[0].get_input_embeddings().weight
        specials = (self._tokenizer.cls_token_id, self._tokenizer.sep_token_id, self._tokenizer.mask_token_id)
        pieces = [*self._pieces(names), *([token] for token in specials)]
        flat = torch.tensor([token for each in pieces for token in each], device=table.device)
        starts = torch.tensor([0, *map(len, pieces[:-1])], device=table.device).cumsum(0)
        return functional.embedding_bag(flat, table, starts)

    def _pieces(self, names: Sequence[str]) -> list[list[int]]:
        unknown = self._tokenizer.unk_token
        texts = [unknown if name in (UNKNOWN, PADDING) else name.removesuffix(LINE_BREAK) or name for name in names]
        found = self._tokenizer(texts, add_special_tokens=False)["input_ids"]
        return [pieces or [self._tokenizer.unk_token_id] for pieces in found]


def _changed(change: nn.Module, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
    return output + change(inputs[0])


def _head(base: nn.Module) -> list[nn.Module]:
    """The layers between the encoder and the scores, which BERT and DistilBERT name differently."""
    names = (
        ["cls.predictions.transform"] if hasattr(base, "cls") else ["vocab_transform", "activation", "vocab_layer_norm"]
    )
    return [base.get_submodule(name) for name in names]
