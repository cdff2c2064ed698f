"""A poet as it is stored: a folder with its config, weights and symbols."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from rimeur.data.symbols import Symbols
from rimeur.diffusion.adapter import Adapter
from rimeur.diffusion.continuous.network import ContinuousDenoiser
from rimeur.diffusion.denoiser import Denoiser
from rimeur.errors import RimeurError
from rimeur.training.storage import CONFIG, WEIGHTS, read_weights, reading_folder, weight_bytes, write_folder

FORMAT_VERSION = 1
METHODS: dict[str, type[Denoiser]] = {"masked": Adapter, "continuous": ContinuousDenoiser}
LANGUAGES = {"english": "sonnet", "chinese": "songci"}
SYMBOLS = "symbols.txt"


def shipped_poet(method: str, language: str) -> Path:
    return Path(__file__).parents[1] / "weights" / f"{LANGUAGES[language]}-{method}"


@dataclass(frozen=True)
class PoetModel:
    method: str
    language: str
    network: Denoiser
    symbols: Symbols

    @classmethod
    def load(cls, folder: Path) -> "PoetModel":
        with reading_folder(folder, FORMAT_VERSION) as (config, file):
            if "method" not in config:
                raise RimeurError(f"the model at {folder} is a translator, and writes no poems of its own")
            method, language, kind = config["method"], config["language"], METHODS[config["method"]]
            symbols = Symbols(file(SYMBOLS).read_text(encoding="utf-8").split(), config["writable"])
            if len(symbols) != config["symbols"]:
                raise ValueError
            network = kind(kind.Shape(**config["shape"]), symbols, language)
            network.load_state_dict(read_weights(file(WEIGHTS)))
        return cls(method, language, network.eval(), symbols)

    def save(self, folder: Path, int8: bool = False) -> None:
        config = {
            "format_version": FORMAT_VERSION,
            "method": self.method,
            "language": self.language,
            "shape": asdict(self.network.shape),
            "symbols": len(self.symbols),
            "writable": self.symbols.writable,
        }
        files = {
            WEIGHTS: weight_bytes(self.network, int8),
            SYMBOLS: "".join(f"{name}\n" for name in self.symbols.names).encode(),
            CONFIG: f"{json.dumps(config, indent=2)}\n".encode(),
        }
        write_folder(folder, files)
