"""The t-table: which English words translate a French word, and how likely each is."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from rimeur.errors import RimeurError
from rimeur.files import replacing
from rimeur.nmt.table_formats import Translation, is_text_table, read_text_table

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "weights" / "t-table" / "t-table.npz"


class TTable:
    """Words are lower-case, as `rimeur.words` splits them.

    The arrays are the stored format, so that loading builds nothing but the two word lists:

        french, english                 sorted words, as lines of UTF-8
        french_counts, english_counts   one number a word
        sizes                           how many entries each French word has
        targets                         each entry's place in `english`; entries go by French word, best first
        forward, backward               each entry's P(English | French) and P(French | English), as places in
        probabilities                   the distinct probabilities
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._french, self._english = (arrays[side].tobytes().decode().splitlines() for side in ("french", "english"))
        self._ends = np.cumsum(arrays["sizes"], dtype=np.int64)
        self.french_total = int(arrays["french_counts"].sum())
        self._check_arrays()

    @classmethod
    def from_translations(
        cls,
        translations: Mapping[str, Sequence[Translation]],
        french_counts: Mapping[str, int],
        english_counts: Mapping[str, int],
    ) -> Self:
        french = sorted({*translations, *french_counts})
        rows = [sorted(translations.get(word, ()), key=lambda entry: -entry[1]) for word in french]
        entries = [entry for row in rows for entry in row]
        english = sorted({*(entry[0] for entry in entries), *english_counts})
        places = {word: place for place, word in enumerate(english)}
        probabilities, codes = np.unique(np.array([entry[1:] for entry in entries]).ravel(), return_inverse=True)
        return cls(
            {
                "french": np.frombuffer("\n".join(french).encode(), np.uint8),
                "english": np.frombuffer("\n".join(english).encode(), np.uint8),
                "french_counts": _narrow(french_counts.get(word, 0) for word in french),
                "english_counts": _narrow(english_counts.get(word, 0) for word in english),
                "sizes": _narrow(map(len, rows)),
                "targets": _narrow(places[entry[0]] for entry in entries),
                "forward": _narrow(codes[0::2]),
                "backward": _narrow(codes[1::2]),
                "probabilities": probabilities,
            }
        )

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """Read a table of Rimeur's, GIZA++'s or Moses's; without a path, the shipped one."""
        path = path or SHIPPED
        if not path.is_file():
            raise RimeurError(f"no t-table at {path}")
        if is_text_table(path):
            return cls.from_translations(*read_text_table(path))
        try:
            with path.open("rb") as file, NpzFile(file, allow_pickle=False) as stored:
                if (version := int(stored["format_version"])) > FORMAT_VERSION:
                    raise RimeurError(f"{path} has t-table format {version}, which needs a later Rimeur")
                return cls({name: stored[name] for name in stored.files if name != "format_version"})
        except OSError as error:
            raise RimeurError(f"cannot read {path}: {error.strerror or error}") from None
        except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError):
            raise RimeurError(f"{path} is damaged, or is not a t-table") from None

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"format_version": FORMAT_VERSION, **self._arrays}
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, **arrays)

    def translations(self, french_word: str) -> list[Translation]:
        """(English word, P(English | French), P(French | English)), best first; empty for an unknown word."""
        place = _find(self._french, french_word)
        if place is None:
            return []
        arrays, end = self._arrays, int(self._ends[place])
        row = slice(end - int(arrays["sizes"][place]), end)
        forward, backward = (arrays["probabilities"][arrays[way][row]].tolist() for way in ("forward", "backward"))
        return list(zip((self._english[target] for target in arrays["targets"][row]), forward, backward, strict=True))

    def french_count(self, word: str) -> int:
        """Occurrences in the aligned text. A word known only from the dictionary has translations and a count of 0."""
        place = _find(self._french, word)
        return 0 if place is None else int(self._arrays["french_counts"][place])

    def is_common(self, french_word: str) -> bool:
        return self.french_count(french_word) > 2

    def english_count(self, word: str) -> int:
        place = _find(self._english, word)
        return 0 if place is None else int(self._arrays["english_counts"][place])

    @property
    def translated_words(self) -> int:
        return int(np.count_nonzero(self._arrays["sizes"]))

    @property
    def entries(self) -> int:
        return len(self._arrays["targets"])

    def _check_arrays(self) -> None:
        """Fail on loading, and not at some later look-up."""
        arrays = self._arrays
        limits = {"targets": len(self._english)} | dict.fromkeys(("forward", "backward"), len(arrays["probabilities"]))
        entries = arrays["sizes"].sum()
        if not (
            len(self._french) == len(arrays["french_counts"]) == len(arrays["sizes"])
            and len(self._english) == len(arrays["english_counts"])
            and all(len(arrays[name]) == entries and (arrays[name] < limit).all() for name, limit in limits.items())
        ):
            raise ValueError("the t-table's arrays disagree")


def _find(words: list[str], word: str) -> int | None:
    place = bisect_left(words, word)
    return place if words[place : place + 1] == [word] else None


def _narrow(numbers: Iterable[int]) -> NDArray[Any]:
    array = np.fromiter(numbers, np.int64)
    return array.astype(np.min_scalar_type(array.max(initial=0)))
