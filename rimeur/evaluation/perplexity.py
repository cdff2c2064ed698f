"""GPT-2's perplexity, the yardstick of fluency. Nothing in training or search may use it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from rimeur.errors import RimeurError
from rimeur.evaluation.overlap import Score, stanza_texts
from rimeur.poem import Poem

JUDGE = "openai-community/gpt2"


def perplexity(poems: Sequence[Poem], judge: str = JUDGE) -> Score:
    """Over whole stanzas, lines joined by newlines after the start token, weighted by token."""
    import torch

    tokenizer, model = _load(judge)
    loss, count = 0.0, 0
    for text in stanza_texts(poems):
        for piece in torch.tensor(tokenizer.encode(text)).split(model.config.max_position_embeddings - 1):
            tokens = torch.cat([torch.tensor([tokenizer.bos_token_id]), piece])
            with torch.inference_mode():
                logits = model(tokens[None]).logits[0, :-1]
            loss += float(torch.nn.functional.cross_entropy(logits, piece, reduction="sum"))
            count += len(piece)
    return Score("perplexity", math.exp(loss / count), f"model:{judge}|unit:stanza")


@cache
def _load(name: str) -> tuple[Any, Any]:
    try:
        import transformers
    except ImportError:
        raise RimeurError('perplexity needs transformers: in the project folder, pip install ".[perplexity]"') from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return transformers.AutoTokenizer.from_pretrained(name), transformers.AutoModelForCausalLM.from_pretrained(name)
    except OSError:
        raise RimeurError(f"cannot load {name}: its first use needs a network connection") from None
