"""What all recipes share: TOML tables read into records, with a clear word on whatever is wrong."""

import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any, Protocol

from rimeur.errors import RimeurError
from rimeur.files import stream_lines
from rimeur.training.schedule import Schedule


class MixingStage(Protocol):
    @property
    def schedule(self) -> Schedule: ...
    @property
    def mix(self) -> Mapping[str, float]: ...
    @property
    def batch_tokens(self) -> int: ...


@contextmanager
def recipe_table(path: Path) -> Iterator[dict[str, Any]]:
    """A fault found in the table, while this is open, is reported as the recipe's."""
    try:
        table = tomllib.loads("\n".join(stream_lines(path)))
        if missing := {"corpora", "stages", "development"} - table.keys():
            raise ValueError(f"it has no {min(missing)}")
        yield table
    except (ValueError, TypeError, AttributeError) as error:
        raise RimeurError(f"{path} is not a valid recipe: {error}") from None


def record[Record](kind: type[Record], entry: dict[str, Any]) -> Record:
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


def stage_record[Record](kind: type[Record], entry: dict[str, Any]) -> Record:
    """The settings that `kind` does not name are its schedule's."""
    own = {field.name: entry.pop(field.name) for field in fields(kind) if field.name in entry}  # type: ignore[arg-type]
    return record(kind, own | {"schedule": record(Schedule, entry)})


def corpus_path(entry: dict[str, Any], data: Path) -> Path:
    if "path" not in entry:
        raise ValueError("a corpus has no path")
    return data / str(entry["path"])


def one_of(value: str, known: Collection[str]) -> str:
    if value not in known:
        raise ValueError(f"{value!r} is not one of {', '.join(known)}")
    return value


def check_stages(stages: Sequence[MixingStage], corpora: Collection[str]) -> None:
    names = [stage.schedule.name for stage in stages]
    if not names or len(set(names)) < len(names):
        raise ValueError("it needs stages, each with a name of its own")
    for name, stage in zip(names, stages, strict=True):
        if unknown := set(stage.mix) - set(corpora):
            raise ValueError(f"stage {name!r} mixes {min(unknown)!r}, which is not among the corpora")
        if not stage.mix or min(*stage.mix.values(), stage.batch_tokens, stage.schedule.batches_per_step) <= 0:
            raise ValueError(f"stage {name!r} needs corpora with positive weights, and batches that are not empty")
