"""A translator as it is stored: a folder with its config, weights, vocabulary, English words and phrases."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.numpy

from rimeur.data.vocabulary import Vocabulary
from rimeur.errors import RimeurError
from rimeur.nmt.network import Network, Shape
from rimeur.nmt.phrases import Phrases
from rimeur.training.storage import CONFIG, WEIGHTS, read_weights, reading_folder, weight_bytes, write_folder

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parents[1] / "weights" / "translator"
VOCABULARY, WORDS, PHRASES = "vocabulary.model", "words.txt", "phrases.safetensors"


@dataclass(frozen=True)
class Model:
    network: Network
    vocabulary: Vocabulary
    words: list[str]
    """The English words of its training text, commonest first, each with its usual capitals."""
    phrases: Phrases

    @classmethod
    def load(cls, folder: Path | None = None) -> "Model":
        folder = folder or SHIPPED
        with reading_folder(folder, FORMAT_VERSION) as (config, file):
            if "method" in config:
                raise RimeurError(f"the model at {folder} is for `rimeur generate`, and does not translate")
            network = Network(Shape(**config["shape"]))
            network.load_state_dict(read_weights(file(WEIGHTS)))
            vocabulary = Vocabulary(file(VOCABULARY).read_bytes())
            if zlib.crc32(vocabulary.serialised) != config["vocabulary_crc32"]:
                raise ValueError
            words = file(WORDS).read_text(encoding="utf-8").split()
            if len(words) != config["words"]:
                raise ValueError
            phrases = Phrases(safetensors.numpy.load_file(file(PHRASES)))
        return cls(network.eval(), vocabulary, words, phrases)

    def save(self, folder: Path, int8: bool = False) -> None:
        config = {
            "format_version": FORMAT_VERSION,
            "shape": asdict(self.network.shape),
            "words": len(self.words),
            "vocabulary_crc32": zlib.crc32(self.vocabulary.serialised),
        }
        files = {
            WEIGHTS: weight_bytes(self.network, int8),
            VOCABULARY: self.vocabulary.serialised,
            WORDS: "".join(f"{word}\n" for word in self.words).encode(),
            PHRASES: safetensors.numpy.save(self.phrases.arrays),
            CONFIG: f"{json.dumps(config, indent=2)}\n".encode(),
        }
        write_folder(folder, files)
