"""Perplexity, the yardstick of fluency: GPT-2's, and a BERT's. Nothing in training or search may use GPT-2."""

import math
from collections.abc import Sequence
from functools import cache

from rimeur.errors import RimeurError
from rimeur.evaluation.overlap import Score, stanza_texts
from rimeur.poem import Poem
from rimeur.pretrained import load_pretrained

JUDGE = "openai-community/gpt2"
STRIDE = 7
"""One token in seven is about the share that was hidden when BERT was trained."""
_load = cache(load_pretrained)


def perplexity(poems: Sequence[Poem], judge: str = JUDGE, *, whole_poems: bool = False) -> Score:
    """Over whole stanzas or whole poems, lines joined by newlines after the start token, weighted by token."""
    import torch

    tokenizer, model = _load(judge, "AutoModelForCausalLM")
    texts = ["\n".join(stanza_texts([poem])) for poem in poems] if whole_poems else stanza_texts(poems)
    loss, count = 0.0, 0
    for text in filter(None, texts):
        for piece in torch.tensor(tokenizer.encode(text)).split(model.config.max_position_embeddings - 1):
            tokens = torch.cat([torch.tensor([tokenizer.bos_token_id]), piece])
            with torch.inference_mode():
                logits = model(tokens[None]).logits[0, :-1]
            loss += float(torch.nn.functional.cross_entropy(logits, piece, reduction="sum"))
            count += len(piece)
    return _score(loss, count, f"model:{judge}|unit:{'poem' if whole_poems else 'stanza'}")


def pseudo_perplexity(texts: Sequence[str], judge: str) -> Score:
    """A masked model's, weighted by token. Each pass hides every `STRIDE`th token, so that each is hidden once."""
    import torch

    from rimeur.training.devices import fast_dtype

    tokenizer, model = _load(judge, "AutoModelForMaskedLM")
    model.to(dtype := fast_dtype(model.device))
    loss, count = 0.0, 0
    for ids in filter(None, tokenizer(list(texts), add_special_tokens=False)["input_ids"]):
        for piece in torch.tensor(ids).split(model.config.max_position_embeddings - 2):
            tokens = torch.tensor([tokenizer.cls_token_id, *piece.tolist(), tokenizer.sep_token_id]).expand(STRIDE, -1)
            hidden = torch.arange(tokens.shape[1]) % STRIDE == torch.arange(STRIDE)[:, None]  # [passes, tokens]
            hidden[:, [0, -1]] = False
            with torch.inference_mode():
                logits = model(tokens.masked_fill(hidden, tokenizer.mask_token_id)).logits[hidden]
            loss += float(torch.nn.functional.cross_entropy(logits.float(), tokens[hidden], reduction="sum"))
            count += len(piece)
    return _score(loss, count, f"model:{judge}|masked:1 in {STRIDE}|unit:poem|{str(dtype).replace('torch.', 'dtype:')}")


def _score(loss: float, tokens: int, signature: str) -> Score:
    if not tokens:
        raise RimeurError("the poems have no text to take the perplexity of")
    return Score("perplexity", math.exp(loss / tokens), signature)
