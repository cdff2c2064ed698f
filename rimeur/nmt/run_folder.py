"""A training run's folder, and the preparation that fills it.

start/             the model that the run began with, which fixes its shape, vocabulary and words
arrays/            each corpus as tokens, with a note of what it was made from
state.safetensors  what is needed to resume
model/             the latest weights, ready for `translate-poem --model`
log.jsonl          development scores
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

import torch

from rimeur.data.arrays import Examples, write_examples
from rimeur.data.corpus import Pair
from rimeur.data.inputs import Style
from rimeur.data.prepare import Corpus, count_words, english_word_list, name_pool, styled_pairs
from rimeur.data.vocabulary import Vocabulary
from rimeur.errors import RimeurError
from rimeur.nmt.model import CONFIG, Model
from rimeur.nmt.network import Network
from rimeur.nmt.phrase_counts import learn_phrases
from rimeur.nmt.recipe import Recipe
from rimeur.nmt.ttable import TTable


class RunFolder:
    def __init__(self, path: Path, recipe: Recipe) -> None:
        self._recipe = recipe
        self.path = path
        self.start, self.model = path / "start", path / "model"
        self.state, self.log = path / "state.safetensors", path / "log.jsonl"

    def begin(self, start_from: Path | None) -> None:
        """Make the starting model, unless the run has one."""
        if (self.start / CONFIG).exists():
            return
        if self.path.exists() and any(child != self.start for child in self.path.iterdir()):
            raise RimeurError(f"{self.path} holds other files and is not a training run: choose another folder")
        for corpus in (*self._recipe.corpora.values(), self._recipe.development):
            if not corpus.path.is_file():
                raise RimeurError(f"no corpus at {corpus.path}")
        (self._new_model() if start_from is None else Model.load(start_from)).save(self.start)

    def prepare(self, name: str, corpus: Corpus, model: Model) -> None:
        """Tokenise a corpus, unless its arrays are up to date or it is itself not on this machine."""
        path, note = self._arrays(name), self._note(name)
        if note.exists() and (not corpus.path.exists() or note.read_text(encoding="utf-8") == _describe(corpus)):
            return
        from rimeur.rhyme.english import syllable_count  # Training from prepared arrays runs without CMUdict.

        pairs: Iterator[tuple[Pair, Style]]
        if corpus.layout == "english-poems":
            from rimeur.nmt.back_translation import back_translated

            pairs = ((pair, corpus.style) for pair in back_translated(corpus, model))
        else:
            pairs = styled_pairs(corpus, self._names if corpus.layout == "sentences" else [], TTable.load().is_common)
        path.parent.mkdir(exist_ok=True)
        if not write_examples(path, pairs, model.vocabulary, cache(syllable_count)):
            raise RimeurError(f"{corpus.path} holds no pair that can be trained on")
        note.write_text(_describe(corpus), encoding="utf-8")

    def awaits_model(self, name: str) -> bool:
        """Whether a corpus is still to be back-translated, which must wait for the stages before it."""
        return self._recipe.corpora[name].layout == "english-poems" and not self._note(name).exists()

    def examples(self, name: str) -> Examples:
        return Examples(self._arrays(name))

    def _note(self, name: str) -> Path:
        return self._arrays(name).with_suffix(".json")

    def _arrays(self, name: str) -> Path:
        return self.path / "arrays" / "".join(c if c.isalnum() or c in "-_" else f"%{ord(c):x}" for c in name)

    @cached_property
    def _parallel(self) -> list[tuple[Corpus, float]]:
        """Each parallel corpus with its weight in the first stage that uses it."""
        weights = {name: weight for stage in self._recipe.stages[::-1] for name, weight in stage.mix.items()}
        used = ((self._recipe.corpora[name], weight) for name, weight in weights.items())
        return [(corpus, weight) for corpus, weight in used if corpus.layout != "english-poems"]

    @cached_property
    def _names(self) -> list[str]:
        return name_pool(corpus for corpus, _ in self._parallel)

    def _new_model(self) -> Model:
        try:
            vocabulary = Vocabulary.learn(count_words(self._parallel), self._recipe.shape.vocabulary)
        except RuntimeError:
            raise RimeurError("cannot learn a vocabulary: the corpora are empty, or its size is below 400") from None
        torch.manual_seed(self._recipe.seed)
        network = Network(replace(self._recipe.shape, vocabulary=len(vocabulary)))
        english = (
            line for corpus in self._recipe.corpora.values() if corpus.phrases for line in corpus.english_lines()
        )
        return Model(network, vocabulary, english_word_list(self._parallel), learn_phrases(english))


def _describe(corpus: Corpus) -> str:
    size = corpus.path.stat().st_size
    return json.dumps([corpus.path.name, size, corpus.style.name, corpus.layout, corpus.limit, *["sung"] * corpus.sung])
