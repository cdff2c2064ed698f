"""A training recipe for the translator, read from TOML."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rimeur.data.inputs import Style
from rimeur.data.prepare import Corpus
from rimeur.errors import RimeurError
from rimeur.nmt.network import Shape
from rimeur.training.schedule import Schedule


@dataclass(frozen=True)
class Stage:
    schedule: Schedule
    mix: dict[str, float]
    dropout: float = 0.1
    directions: tuple[float, ...] = (0.6, 0.2, 0.2)
    batch_tokens: int = 1024


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    corpora: dict[str, Corpus]
    stages: list[Stage]
    development: Path
    seed: int = 1


def read_recipe(path: Path, data: Path) -> Recipe:
    table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    corpora = {name: _corpus(entry, data) for name, entry in table["corpora"].items()}
    stages = [_stage(entry) for entry in table["stages"]]
    return Recipe(Shape(**table["shape"]), corpora, stages, data / table["development"], table["seed"])


def _corpus(entry: dict[str, Any], data: Path) -> Corpus:
    return Corpus(**entry | {"path": data / entry["path"], "style": Style[entry.get("style", "prose").upper().replace("-", "_")]})


def _stage(entry: dict[str, Any]) -> Stage:
    own = {key: entry.pop(key) for key in ("mix", "dropout", "directions", "batch_tokens") if key in entry}
    return Stage(Schedule(**entry), **own)
