"""A training recipe for a poet, read from TOML."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rimeur.data.poem_corpora import POEM_LAYOUTS, PoemCorpus
from rimeur.diffusion.model import LANGUAGES, METHODS
from rimeur.training.recipes import check_stages, corpus_path, one_of, recipe_table, record, stage_record
from rimeur.training.schedule import Schedule


@dataclass(frozen=True)
class PoetStage:
    schedule: Schedule
    mix: dict[str, float]
    part: str = "denoiser"
    batch_tokens: int = 1024


@dataclass(frozen=True)
class PoetRecipe:
    method: str
    language: str
    shape: Any
    corpora: dict[str, PoemCorpus]
    stages: list[PoetStage]
    development: PoemCorpus
    held_out: tuple[PoemCorpus, ...] = ()
    """A poem that shares a line with these, or with the development poems, is not trained on."""
    writable: int = 8000
    """The most symbols that the model will write."""
    readable: int = 0
    """How many others it knows by sight."""
    strange_share: float = 1.0
    """A passage is left out if more than this share of its symbols cannot be written."""
    seed: int = 1
    checkpoint_seconds: float = 600.0


def read_poet_recipe(path: Path, data: Path) -> PoetRecipe:
    """Corpus paths are taken relative to `data`."""
    with recipe_table(path) as table:
        kind = METHODS[one_of(table["method"], METHODS)]
        one_of(table.get("language", ""), LANGUAGES)
        parts = {
            "corpora": {name: _corpus(entry, data) for name, entry in table["corpora"].items()},
            "stages": [stage_record(PoetStage, entry) for entry in table["stages"]],
            "development": _corpus(table["development"], data),
            "held_out": tuple(_corpus(entry, data) for entry in table.get("held_out", ())),
            "shape": record(kind.Shape, table.get("shape", {})),
        }
        recipe = record(PoetRecipe, table | parts)
        check_stages(recipe.stages, recipe.corpora)
        for stage in recipe.stages:
            one_of(stage.part, kind.parts)
        if recipe.writable + recipe.readable > 65_000:
            raise ValueError("writable and readable may come to 65,000 at most")
        return recipe


def _corpus(entry: dict[str, Any], data: Path) -> PoemCorpus:
    one_of(entry.get("layout", POEM_LAYOUTS[0]), POEM_LAYOUTS)
    for name in entry.keys() & {"lines", "syllables"}:
        if not (len(entry[name]) == 2 and 0 < entry[name][0] <= entry[name][1]):
            raise ValueError(f"{name} must be a range, such as [4, 14]")
    return record(PoemCorpus, entry | {"path": corpus_path(entry, data)})
