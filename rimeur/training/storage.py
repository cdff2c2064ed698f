"""Weights on disk: safetensors, with matrices as int8 where size matters."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from rimeur.errors import RimeurError
from rimeur.files import replacing

CONFIG, WEIGHTS = "config.json", "model.safetensors"
_SCALE = ":scale"


def weight_bytes(network: nn.Module, int8: bool) -> bytes:
    tensors = {name: tensor.detach().cpu().clone() for name, tensor in network.state_dict().items()}
    return save(_quantised(tensors) if int8 else tensors)


def read_weights(path: Path) -> dict[str, Tensor]:
    stored = load_file(path)
    tensors = {
        name: tensor * stored[name + _SCALE] if tensor.dtype is torch.int8 else tensor
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
    if not all(tensor.sum().isfinite() for tensor in tensors.values()):
        raise ValueError
    return tensors


@contextmanager
def reading_folder(folder: Path, format_version: int) -> Iterator[tuple[dict[str, Any], Callable[[str], Path]]]:
    """A model's config, and the path of each of its files. A failure is laid to the file last asked for."""
    if not folder.is_dir():
        raise RimeurError(f"no model at {folder}: expected a folder made by `rimeur train`")
    asked = []

    def file(name: str) -> Path:
        asked.append(name)
        return folder / name

    try:
        config = json.loads(file(CONFIG).read_text(encoding="utf-8"))
        if config["format_version"] > format_version:
            raise RimeurError(f"the model at {folder} has format {config['format_version']}: upgrade Rimeur")
        yield config, file
    except FileNotFoundError:
        raise RimeurError(f"the model at {folder} lacks its {asked[-1]}") from None
    except (SafetensorError, RuntimeError, ValueError, KeyError, TypeError):
        raise RimeurError(f"the model at {folder} is damaged: cannot read its {asked[-1]}") from None


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Each file is replaced whole, and only the weights change during a run."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)


def in_int8(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers, and for each row the scale that restores it."""
    scale = matrix.abs().amax(dim=1, keepdim=True).clamp_(min=1e-12).div_(127)
    return (matrix / scale).round_().to(torch.int8), scale


def _quantised(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    stored = dict(tensors)
    for name, matrix in tensors.items():
        if matrix.ndim == 2:
            stored[name], stored[name + _SCALE] = in_int8(matrix)
    return stored
