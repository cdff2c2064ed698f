"""GPT-2's perplexity, the yardstick of fluency. Nothing in training or search may use it."""

import math
from collections.abc import Sequence
from functools import cache

from rimeur.evaluation.overlap import Score, stanza_texts
from rimeur.poem import Poem
from rimeur.pretrained import load_pretrained

JUDGE = "openai-community/gpt2"
_load = cache(load_pretrained)


def perplexity(poems: Sequence[Poem], judge: str = JUDGE) -> Score:
    """Over whole stanzas, lines joined by newlines after the start token, weighted by token."""
    import torch

    tokenizer, model = _load(judge, "AutoModelForCausalLM")
    loss, count = 0.0, 0
    for text in stanza_texts(poems):
        for piece in torch.tensor(tokenizer.encode(text)).split(model.config.max_position_embeddings - 1):
            tokens = torch.cat([torch.tensor([tokenizer.bos_token_id]), piece])
            with torch.inference_mode():
                logits = model(tokens[None]).logits[0, :-1]
            loss += float(torch.nn.functional.cross_entropy(logits, piece, reduction="sum"))
            count += len(piece)
    return Score("perplexity", math.exp(loss / count), f"model:{judge}|unit:stanza")
