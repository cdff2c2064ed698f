"""The joint French and English SentencePiece vocabulary. It is lower-case, with byte fallback."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

PAD, UNKNOWN, START, END = range(4)
_CACHE_SIZE = 500_000


class Vocabulary:
    """Spells each word on its own, so that a word has the same tokens wherever it stands."""

    def __init__(self, serialised: bytes) -> None:
        self.serialised = serialised
        self._spellings: dict[str, list[int]] = {}

    @cached_property
    def _pieces(self) -> Any:
        import sentencepiece  # Training from prepared arrays runs without it.

        return sentencepiece.SentencePieceProcessor(model_proto=self.serialised)

    @classmethod
    def learn(cls, word_counts: Counter[str], size: int) -> "Vocabulary":
        import sentencepiece

        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(f"{word}\t{count}" for word, count in word_counts.items()),
            input_format="tsv",
            model_writer=model,
            model_type="bpe",
            vocab_size=size,
            hard_vocab_limit=False,
            byte_fallback=True,
            character_coverage=0.99999,
            split_by_unicode_script=False,
            split_digits=True,
            normalization_rule_name="identity",
            pad_id=PAD,
            unk_id=UNKNOWN,
            bos_id=START,
            eos_id=END,
            minloglevel=2,
        )
        return cls(model.getvalue())

    def __len__(self) -> int:
        return int(self._pieces.get_piece_size())

    def spell(self, word: str) -> list[int]:
        if (spelling := self._spellings.get(word)) is None:
            if len(self._spellings) > _CACHE_SIZE:
                self._spellings.clear()
            spelling = self._spellings[word] = self._pieces.encode(word.lower())
        return spelling

    def encode(self, words: Iterable[str]) -> list[int]:
        return [token for word in words for token in self.spell(word)]

    def decode(self, tokens: Sequence[int]) -> list[str]:
        return list(self._pieces.decode(list(tokens)).split())
