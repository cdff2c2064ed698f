"""A pretrained language model as a second reader of finished lines. It knows far more English than the translator."""

from collections.abc import Mapping, Sequence

import torch

from rimeur.nmt.jobs import Candidate, Job
from rimeur.nmt.printing import printed
from rimeur.pretrained import load_pretrained
from rimeur.training.devices import fast_dtype

_LINE_BEFORE = ",\n"
_WORD_ALLOWANCE = 2.0
"""In nats. Without it, the line of fewest words would be liked best."""


class Reader:
    def __init__(self, name: str, device: torch.device, capitals: Mapping[str, str]) -> None:
        self._capitals = capitals
        tokenizer, model = load_pretrained(name, "AutoModelForCausalLM")
        self._tokenizer = tokenizer.backend_tokenizer  # Unlike its wrapper, it can be shared between threads.
        self._tokenizer.encode_special_tokens = True  # A user's text stays text.
        self._model = model.to(device, fast_dtype(device)).eval()

    def opinions(self, job: Job, candidates: Sequence[Candidate]) -> list[float]:
        """In nats, of each candidate as it would be printed. Shown the French too, the model judged no better."""
        texts = [printed(candidate.words, job.source, job.support, self._capitals) + "\n" for candidate in candidates]
        scores = self.log_probabilities(_LINE_BEFORE, texts) if texts else []
        return [score + _WORD_ALLOWANCE * len(c.words) for c, score in zip(candidates, scores, strict=True)]

    def log_probabilities(self, lead: str, texts: Sequence[str]) -> list[float]:
        """Of each text after `lead`.

        They are read in one pass as a tree, each token attending to its ancestors, so what they share is read once.
        """
        trunk, *branches = (each.ids for each in self._tokenizer.encode_batch([lead, *texts], add_special_tokens=False))
        paths = [(*trunk, *branch) for branch in branches]
        prefixes = sorted({path[:end] for path in paths for end in range(1, len(path))}, key=len)
        nodes = {prefix: node for node, prefix in enumerate(prefixes)}
        device = self._model.device
        mask = torch.full((len(nodes), len(nodes)), -torch.inf, dtype=self._model.dtype).fill_diagonal_(0)
        for node, prefix in enumerate(prefixes[1:], 1):
            mask[node, :node] = mask[nodes[prefix[:-1]], :node]
        unscored = len(trunk) - 1
        logits = self._model(
            input_ids=torch.tensor([[prefix[-1] for prefix in prefixes]], device=device),
            position_ids=torch.tensor([[len(prefix) - 1 for prefix in prefixes]], device=device),
            attention_mask=mask[None, None].to(device),
            logits_to_keep=len(nodes) - unscored,
            use_cache=False,
        ).logits[0]
        table = logits.log_softmax(dim=-1, dtype=torch.float32)
        return [
            float(table[[nodes[path[:end]] - unscored for end in range(len(trunk), len(path))], branch].sum())
            for path, branch in zip(paths, branches, strict=True)
        ]
