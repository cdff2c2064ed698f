"""A training recipe for the translator, read from TOML."""

import tomllib
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from rimeur.data.inputs import Direction, Style
from rimeur.data.prepare import LAYOUTS, Corpus
from rimeur.errors import RimeurError
from rimeur.files import stream_lines
from rimeur.nmt.network import Shape
from rimeur.training.schedule import Schedule

_Record = TypeVar("_Record")
_STYLES = {style.name.lower().replace("_", "-"): style for style in Style}


@dataclass(frozen=True)
class Stage:
    schedule: Schedule
    mix: dict[str, float]
    """How often each corpus is passed through, relative to the others."""
    dropout: float = 0.1
    directions: tuple[float, ...] = (0.6, 0.2, 0.2)
    batch_tokens: int = 1024


@dataclass(frozen=True)
class Recipe:
    corpora: dict[str, Corpus]
    stages: list[Stage]
    development: Corpus
    shape: Shape
    seed: int = 1
    checkpoint_seconds: float = 600.0


def read_recipe(path: Path, data: Path) -> Recipe:
    """Corpus paths are taken relative to `data`."""
    try:
        table = tomllib.loads("\n".join(stream_lines(path)))
        if missing := {"corpora", "stages", "development"} - table.keys():
            raise ValueError(f"it has no {min(missing)}")
        parts = {
            "corpora": {name: _corpus(entry, data) for name, entry in table["corpora"].items()},
            "stages": [_stage(entry) for entry in table["stages"]],
            "development": _corpus(table["development"], data),
            "shape": _record(Shape, table.get("shape", {})),
        }
        return _checked(_record(Recipe, table | parts))
    except (ValueError, TypeError, AttributeError) as error:
        raise RimeurError(f"{path} is not a valid recipe: {error}") from None


def _corpus(entry: dict[str, Any], data: Path) -> Corpus:
    style = entry.get("style", "prose")
    for value, known in ((style, _STYLES), (entry.get("layout", LAYOUTS[0]), LAYOUTS)):
        if value not in known:
            raise ValueError(f"{value!r} is not one of {', '.join(known)}")
    if "path" not in entry:
        raise ValueError("a corpus has no path")
    return _record(Corpus, entry | {"path": data / entry["path"], "style": _STYLES[style]})


def _stage(entry: dict[str, Any]) -> Stage:
    own = {field.name: entry.pop(field.name) for field in fields(Stage) if field.name in entry}
    return _record(Stage, own | {"schedule": _record(Schedule, entry)})


def _record(kind: type[_Record], entry: dict[str, Any]) -> _Record:
    known = {field.name: field for field in fields(kind)}  # type: ignore[arg-type]
    if unknown := entry.keys() - known.keys():
        raise ValueError(f"unknown setting {min(unknown)!r}")
    for name, field in known.items():
        value = entry.get(name, field.default)
        if value is MISSING:
            raise ValueError(f"{name!r} is missing")
        if field.type in (int, float) and not (isinstance(value, int | field.type) and value >= 0):
            raise ValueError(f"{name} must be a {'whole ' * (field.type is int)}number, 0 or more")
    return kind(**entry)


def _checked(recipe: Recipe) -> Recipe:
    names = [stage.schedule.name for stage in recipe.stages]
    if not names or len(set(names)) < len(names):
        raise ValueError("it needs stages, each with a name of its own")
    if min(vars(recipe.shape).values()) < 1 or recipe.shape.width % (2 * recipe.shape.heads):
        raise ValueError("sizes must be positive, and width a multiple of twice the heads")
    if not any(corpus.phrases for corpus in recipe.corpora.values()):
        raise ValueError("at least one corpus must count toward the phrase table")
    for name, stage in zip(names, recipe.stages, strict=True):
        if unknown := stage.mix.keys() - recipe.corpora.keys():
            raise ValueError(f"stage {name!r} mixes {min(unknown)!r}, which is not among the corpora")
        if not stage.mix or min(*stage.mix.values(), stage.batch_tokens, stage.schedule.batches_per_step) <= 0:
            raise ValueError(f"stage {name!r} needs corpora with positive weights, and batches that are not empty")
        if len(stage.directions) != len(Direction) or min(stage.directions) < 0 or not any(stage.directions):
            raise ValueError(f"stage {name!r} needs a share for each of the {len(Direction)} directions")
        if stage.dropout >= 1:
            raise ValueError(f"stage {name!r} needs a dropout below 1")
    return recipe
