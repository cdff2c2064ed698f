"""A Hugging Face sequence-to-sequence model, such as Marian or T5, as the search's writer."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from rimeur.errors import RimeurError
from rimeur.nmt.decoder import Steps, StepsOver
from rimeur.nmt.source import Source
from rimeur.pretrained import load_pretrained
from rimeur.ragged import Ints
from rimeur.training.devices import fast_dtype
from rimeur.training.storage import CONFIG
from rimeur.words import MARKS

_T5_PROMPT = "translate French to English: "


def is_hub_model(model: str | Path) -> bool:
    """A folder whose config names a model type, or a name of the form owner/model that is no mistyped path."""
    path = Path(model)
    if path.exists():
        return (path / CONFIG).is_file() and b'"model_type"' in (path / CONFIG).read_bytes()
    return bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", str(model))) and not path.parent.exists()


class HubModel:
    """Its tokens are numbered from 1 here, since 0 is the controller's padding."""

    def __init__(self, name: str, device: torch.device) -> None:
        self._tokenizer, model = load_pretrained(name, "AutoModelForSeq2SeqLM")
        self._model = model.to(device, fast_dtype(device)).eval()
        self._device = device
        if model.generation_config.decoder_start_token_id is None or self._tokenizer.eos_token_id is None:
            raise RimeurError(f"{name} does not say how its translations start and end")
        self.end_token: int = self._tokenizer.eos_token_id + 1
        self.spell = cache(self._spell)
        pieces: dict[str, int] = self._tokenizer.get_vocab()
        self._capitalised = np.arange(max(pieces.values()) + 1)
        for piece, token in pieces.items():
            self._capitalised[token] = pieces.get(piece[:2].upper() + piece[2:], token) if piece[0] == "▁" else token

    def reading(self, sources: Sequence[Source]) -> StepsOver:
        prompt = _T5_PROMPT if "t5" in self._model.config.model_type else ""
        texts = [prompt + source.sentence for source in sources]
        inputs = self._tokenizer(texts, padding=True, return_tensors="pt").to(self._device)
        encoded = self._model.get_encoder()(input_ids=inputs.input_ids, attention_mask=inputs.attention_mask)[0]
        return lambda columns: self._steps(encoded, inputs.attention_mask, columns)

    def _spell(self, word: str) -> list[int]:
        def encode(text: str) -> list[int]:
            return list(self._tokenizer(text_target=text, add_special_tokens=False).input_ids)

        # A mark follows its word with no space, and is spelt otherwise on its own.
        tokens = encode("a" + word.replace("…", "."))[-1:] if word in MARKS else encode(word)
        return [token + 1 for token in tokens]

    def _steps(self, encoded: Tensor, mask: Tensor, columns: Ints) -> Steps:
        """The search is lower-case, so a column stands for a token and its capitalised twin together."""
        plain = (columns - 1).clip(min=0)
        twins = self._tensor(np.stack([plain, self._capitalised[plain]]))
        past: Any = None
        prefers_capital = torch.zeros(0)

        def step(lines: Ints, parents: Ints | None, tokens: Ints, remaining: Ints) -> Tensor:
            nonlocal past, prefers_capital
            if parents is None:
                past = None
                previous = self._tensor(np.full(len(lines), self._model.generation_config.decoder_start_token_id))
            else:
                rows, chosen = self._tensor(parents), self._tensor(np.searchsorted(columns, tokens))
                past.reorder_cache(rows)
                previous = twins[prefers_capital[rows, chosen].long(), chosen]
            sources = self._tensor(lines)
            output = self._model(
                encoder_outputs=(encoded[sources],),
                attention_mask=mask[sources],
                decoder_input_ids=previous[:, None],
                cache=past,
                use_cache=True,
            )
            past = output.cache
            lower, capital = output.logits[:, 0].float().log_softmax(dim=-1)[:, twins].unbind(dim=1)
            prefers_capital = capital > lower
            return torch.where(twins[0] == twins[1], lower, torch.logaddexp(lower, capital))

        return step

    def _tensor(self, array: Ints) -> Tensor:
        return torch.from_numpy(array).to(self._device)
