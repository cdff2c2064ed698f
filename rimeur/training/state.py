"""Everything a run needs to go on where it stopped, in one file that is replaced whole."""

import json
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import nn

from rimeur.errors import RimeurError
from rimeur.files import replacing
from rimeur.training.optimiser import Optimiser

FORMAT_VERSION = 1
_AVERAGED_STEPS = 200


@dataclass
class Progress:
    """How far one stage has come."""

    step: int = 0
    tokens: int = 0
    seconds: float = 0.0
    position: tuple[int, int] = (0, 0)


@dataclass
class TrainingState[Module: nn.Module]:
    model: Module
    stages: dict[str, Progress] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.optimiser = Optimiser(self.model)
        # At a level learning rate, the average of recent weights is a better model than the last.
        self.average = deepcopy(self.model).requires_grad_(False).eval()

    @torch.no_grad()
    def update_average(self) -> None:
        steps = sum(progress.step for progress in self.stages.values())
        share = max(1 / _AVERAGED_STEPS, min(1.0, 10 / steps))
        for averaged, current in zip(self.average.parameters(), self.model.parameters(), strict=True):
            averaged.lerp_(current, share)

    def save(self, path: Path) -> None:
        groups = {
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self.optimiser.tensors(),
        }
        tensors = {f"{group}:{name}": t.cpu().clone() for group, named in groups.items() for name, t in named.items()}
        stages = {name: asdict(progress) for name, progress in self.stages.items()}
        with replacing(path) as scratch:
            save_file(tensors, scratch, {"format_version": str(FORMAT_VERSION), "stages": json.dumps(stages)})

    def restore(self, path: Path) -> None:
        groups: dict[str, dict[str, torch.Tensor]] = {"model": {}, "average": {}, "optimiser": {}}
        try:
            with safe_open(path, framework="pt") as file:
                header = file.metadata()
                if int(header["format_version"]) > FORMAT_VERSION:
                    raise RimeurError(f"{path} was written by a later Rimeur; upgrade to resume it")
                for key in file.keys():  # noqa: SIM118
                    group, name = key.split(":")
                    groups[group][name] = file.get_tensor(key).clone()
            self.model.load_state_dict(groups["model"])
            self.average.load_state_dict(groups["average"])
        except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError):
            raise RimeurError(f"cannot resume from {path}: it is damaged, or from a model of another shape") from None
        self.optimiser.restore(groups["optimiser"])
        self.stages = {name: Progress(**entry) for name, entry in json.loads(header["stages"]).items()}
