"""A translator as it is stored: a folder with its config, weights, vocabulary, English words and phrases."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.numpy
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from rimeur.data.vocabulary import Vocabulary
from rimeur.errors import RimeurError
from rimeur.files import replacing
from rimeur.nmt.network import Network, Shape
from rimeur.nmt.phrases import Phrases

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "weights" / "translator"
CONFIG, WEIGHTS, VOCABULARY, WORDS = "config.json", "model.safetensors", "vocabulary.model", "words.txt"
PHRASES = "phrases.safetensors"
_SCALE = ":scale"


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
        if not folder.is_dir():
            raise RimeurError(f"no model at {folder}: expected a folder made by `rimeur train`")
        name = CONFIG
        try:
            config = json.loads((folder / name).read_text(encoding="utf-8"))
            if config["format_version"] > FORMAT_VERSION:
                raise RimeurError(f"the model at {folder} has format {config['format_version']}: upgrade Rimeur")
            network = Network(Shape(**config["shape"]))
            network.load_state_dict(_restored(load_file(folder / (name := WEIGHTS))))
            vocabulary = Vocabulary((folder / (name := VOCABULARY)).read_bytes())
            if zlib.crc32(vocabulary.serialised) != config["vocabulary_crc32"]:
                raise ValueError
            words = (folder / (name := WORDS)).read_text(encoding="utf-8").split()
            if len(words) != config["words"]:
                raise ValueError
            phrases = Phrases(safetensors.numpy.load_file(folder / (name := PHRASES)))
        except FileNotFoundError:
            raise RimeurError(f"the model at {folder} lacks its {name}") from None
        except (SafetensorError, RuntimeError, ValueError, KeyError, TypeError):
            raise RimeurError(f"the model at {folder} is damaged: cannot read its {name}") from None
        return cls(network.eval(), vocabulary, words, phrases)

    def save(self, folder: Path, int8: bool = False) -> None:
        """Each file is replaced whole, and only the weights change during a run."""
        folder.mkdir(parents=True, exist_ok=True)
        tensors = {name: tensor.detach().cpu().clone() for name, tensor in self.network.state_dict().items()}
        config = {
            "format_version": FORMAT_VERSION,
            "shape": asdict(self.network.shape),
            "words": len(self.words),
            "vocabulary_crc32": zlib.crc32(self.vocabulary.serialised),
        }
        for name, content in {
            WEIGHTS: save(_quantised(tensors) if int8 else tensors),
            VOCABULARY: self.vocabulary.serialised,
            WORDS: "".join(f"{word}\n" for word in self.words).encode(),
            PHRASES: safetensors.numpy.save(self.phrases.arrays),
            CONFIG: f"{json.dumps(config, indent=2)}\n".encode(),
        }.items():
            with replacing(folder / name) as scratch:
                scratch.write_bytes(content)


def _quantised(tensors: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Matrices as int8 with one scale a row."""
    stored = dict(tensors)
    for name, matrix in tensors.items():
        if matrix.ndim == 2:
            scale = matrix.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            stored[name], stored[name + _SCALE] = (matrix / scale).round().to(torch.int8), scale
    return stored


def _restored(stored: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    tensors = {
        name: tensor * stored[name + _SCALE] if tensor.dtype is torch.int8 else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
    if not all(tensor.sum().isfinite() for tensor in tensors.values()):
        raise ValueError
    return tensors
