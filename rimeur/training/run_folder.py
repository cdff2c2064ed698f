"""A training run's folder.

start/             the model that the run began with, which fixes its shape and vocabulary
arrays/            each corpus as tokens, with a note of what it was made from
state.safetensors  what is needed to resume
model/             the latest weights, ready for `--model`
log.jsonl          development scores
"""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.training.storage import CONFIG

DEVELOPMENT = "(development)"


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.start, self.model = path / "start", path / "model"
        self.state, self.log = path / "state.safetensors", path / "log.jsonl"

    def needs_start(self, corpora: Iterable[Path]) -> bool:
        """Whether the run is new. If so, the folder must be free and the corpora at hand."""
        if (self.start / CONFIG).exists():
            return False
        if self.path.exists() and any(child != self.start for child in self.path.iterdir()):
            raise RimeurError(f"{self.path} holds other files and is not a training run: choose another folder")
        for corpus in corpora:
            if not corpus.is_file():
                raise RimeurError(f"no corpus at {corpus}")
        return True

    def prepare(self, name: str, source: Path, settings: Sequence[object], write: Callable[[Path], bool]) -> None:
        """Have a corpus's arrays written, unless they are up to date or it is itself not on this machine."""
        if not source.exists():
            if self.is_prepared(name):
                return
            raise RimeurError(f"no corpus at {source}")
        description = json.dumps([source.name, source.stat().st_size, *settings])
        if self.is_prepared(name) and self._note(name).read_text(encoding="utf-8") == description:
            return
        self.arrays(name).parent.mkdir(exist_ok=True)
        if not write(self.arrays(name)):
            raise RimeurError(f"{source} holds nothing that can be trained on")
        self._note(name).write_text(description, encoding="utf-8")

    def is_prepared(self, name: str) -> bool:
        return self._note(name).exists()

    def arrays(self, name: str) -> Path:
        """Without a suffix."""
        return self.path / "arrays" / "".join(c if c.isalnum() or c in "-_" else f"%{ord(c):x}" for c in name)

    def _note(self, name: str) -> Path:
        return self.arrays(name).with_suffix(".json")
