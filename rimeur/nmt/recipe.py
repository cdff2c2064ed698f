"""A training recipe for the translator, read from TOML."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rimeur.data.inputs import Direction, Style
from rimeur.data.prepare import LAYOUTS, Corpus
from rimeur.nmt.network import Shape
from rimeur.training.recipes import check_stages, corpus_path, one_of, recipe_table, record, stage_record
from rimeur.training.schedule import Schedule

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
    with recipe_table(path) as table:
        parts = {
            "corpora": {name: _corpus(entry, data) for name, entry in table["corpora"].items()},
            "stages": [stage_record(Stage, entry) for entry in table["stages"]],
            "development": _corpus(table["development"], data),
            "shape": record(Shape, table.get("shape", {})),
        }
        return _checked(record(Recipe, table | parts))


def _corpus(entry: dict[str, Any], data: Path) -> Corpus:
    style = _STYLES[one_of(entry.get("style", "prose"), _STYLES)]
    one_of(entry.get("layout", LAYOUTS[0]), LAYOUTS)
    return record(Corpus, entry | {"path": corpus_path(entry, data), "style": style})


def _checked(recipe: Recipe) -> Recipe:
    check_stages(recipe.stages, recipe.corpora)
    shape = recipe.shape
    sizes = (shape.vocabulary, shape.embedding, shape.width, shape.heads, shape.encoder_layers, shape.decoder_layers)
    if min(sizes) < 1 or shape.width % (2 * shape.heads):
        raise ValueError("sizes must be positive, and width a multiple of twice the heads")
    if not any(corpus.phrases for corpus in recipe.corpora.values()):
        raise ValueError("at least one corpus must count toward the phrase table")
    for stage in recipe.stages:
        name = stage.schedule.name
        if len(stage.directions) != len(Direction) or min(stage.directions) < 0 or not any(stage.directions):
            raise ValueError(f"stage {name!r} needs a share for each of the {len(Direction)} directions")
        if stage.dropout >= 1:
            raise ValueError(f"stage {name!r} needs a dropout below 1")
    return recipe
