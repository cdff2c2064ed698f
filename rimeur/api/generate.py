"""Writing new poems by diffusion."""

import secrets
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from rimeur.api.brief import METHODS, Brief
from rimeur.api.tasks import Task, make_tasks
from rimeur.diffusion.denoiser import Commission, Lines, Sampler, Step
from rimeur.diffusion.model import PoetModel, shipped_poet
from rimeur.errors import RimeurError
from rimeur.poem import Poem
from rimeur.training.devices import choose_device, limit_kernel_cache
from rimeur.training.threads import side_by_side


def generate(**brief: Any) -> list[Poem]:
    """Write with the shipped models, which are loaded once. The arguments are those of `Brief`."""
    return list(_shipped().poems(Brief(**brief)))


@dataclass(frozen=True)
class Writing:
    """One poem, ready to be written."""

    task: Task
    seed: int
    commission: Commission
    sampler: Sampler

    def steps(self) -> Iterator[Step]:
        return self.sampler.steps(self.commission, np.random.default_rng(self.seed))

    def poem(self, lines: Lines | None = None, abandoned: Event | None = None) -> Poem:
        """The finished poem, or the record of the `lines` of one step. Writing stops once `abandoned` is set."""
        for step in self.steps() if lines is None else ():
            if abandoned and abandoned.is_set():
                raise CancelledError
            lines = step.poem
        poem = self.task.poem(lines, self.commission.symbols, self.commission.projector)  # type: ignore[arg-type]
        return Poem(poem.stanzas, self.seed)


class Poet:
    """Loads each language's model on first use. One poem leaves no trace on the next."""

    def __init__(self, model: str | Path | None = None, *, method: str | None = None, device: str = "auto") -> None:
        """`model` is a folder from `rimeur train`. Without one, `method` chooses among the shipped models."""
        if method not in (None, *METHODS):
            raise RimeurError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
        limit_kernel_cache()
        self._folder, self._method, self._device = model, method, choose_device(device)
        self._model, self._sampler = cache(self._load), cache(self._start)

    def poems(self, brief: Brief) -> Iterator[Poem]:
        """Yield the poems as they are made."""
        abandoned = Event()
        return side_by_side(partial(Writing.poem, abandoned=abandoned), self.writings(brief), abandoned)

    def writings(self, brief: Brief) -> Iterator[Writing]:
        first_seed = secrets.randbelow(1_000_000) if brief.seed is None else brief.seed
        # Only the paper's method can do without projection.
        method = self._method or (METHODS[0] if brief.control == "exact" else "continuous")
        for seed, task in enumerate(make_tasks(brief), first_seed):
            model = self._model(method, task.language)
            if brief.control not in model.network.controls:
                raise RimeurError(f"the {model.method} method always keeps the form exactly: use the continuous one")
            topic = task.topic_words(brief.topic)
            symbols = model.symbols.extended([*task.own_words, *topic])
            like = [symbols.encode(line) for line in task.like] if task.like else None
            commission = Commission(symbols, task.projector(symbols), symbols.encode(topic), brief.control, like)
            yield Writing(task, seed, commission, self._sampler(method, task.language))

    def _load(self, method: str, language: str) -> PoetModel:
        model = PoetModel.load(Path(self._folder or shipped_poet(method, language)))
        if model.language != language:
            raise RimeurError(f"the model at {self._folder} writes {model.language.title()}, not {language.title()}")
        if self._method not in (None, model.method):
            raise RimeurError(f"the model at {self._folder} is of the {model.method} method")
        model.network.to(self._device)
        return model

    def _start(self, method: str, language: str) -> Sampler:
        return self._model(method, language).network.sampler()


@cache
def _shipped() -> Poet:
    return Poet()
