"""The private key: which system wrote what on each page of a study."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from rimeur.errors import RimeurError
from rimeur.reading import read_text
from rimeur.study.tasks import COMPARE, TASKS, Task

VERSION = 1


@dataclass(frozen=True)
class Item:
    """What one page holds."""

    systems: tuple[str, ...]
    """In the order shown."""
    place: str
    """Where the text stands in the input, such as "poem 2, stanza 3"."""
    expected: str | None = None
    """The answer that the page asks for, if it is an attention check."""


@dataclass(frozen=True)
class Key:
    study: str
    task: Task
    seed: int
    systems: tuple[str, ...]
    items: dict[str, Item]
    identical: tuple[Item, ...]
    """Pairs that no judge sees, because both systems wrote the same."""

    @property
    def checks(self) -> int:
        return sum(item.expected is not None for item in self.items.values())

    def to_json(self) -> str:
        return json.dumps({"version": VERSION, **asdict(self), "task": self.task.name}, indent=1) + "\n"


def read_key(path: Path) -> Key:
    try:
        record = json.loads(read_text(path))
        if record["version"] != VERSION:
            raise RimeurError(f"{path} has format version {record['version']}; this Rimeur reads version {VERSION}")
        task, systems = TASKS[record["task"]], tuple(record["systems"])
        items = {name: _item(fields, task, systems) for name, fields in record["items"].items()}
        identical = tuple(_item(fields, task, systems) for fields in record["identical"])
        return Key(str(record["study"]), task, record["seed"], systems, items, identical)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RimeurError(f"{path} is damaged, or is not a study's key ({type(error).__name__}: {error})") from None


def _item(fields: dict[str, Any], task: Task, systems: tuple[str, ...]) -> Item:
    item = Item(tuple(fields["systems"]), fields["place"], fields["expected"])
    if len(set(item.systems) & set(systems)) != (2 if task is COMPARE else 1):
        raise ValueError(f"{item.place} does not name the study's systems")
    return item
