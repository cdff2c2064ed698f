"""Training a translator or a poet from a recipe."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from rimeur.diffusion.course import PoetCourse
from rimeur.diffusion.recipe import read_poet_recipe
from rimeur.errors import RimeurError
from rimeur.nmt.course import TranslatorCourse
from rimeur.nmt.recipe import read_recipe
from rimeur.training.course import Course
from rimeur.training.devices import first_process, process_group
from rimeur.training.loop import train_stage
from rimeur.training.recipes import MixingStage, recipe_table
from rimeur.training.run_folder import RunFolder
from rimeur.training.state import Progress, TrainingState


@dataclass(frozen=True)
class Report:
    stage: str
    step: int
    tokens: int
    tokens_per_second: float
    training_loss: float
    perplexity: dict[str, float]
    """On the development corpus, a token, for each direction or part."""


def train(
    recipe_path: Path,
    out: Path,
    *,
    data: Path | None = None,
    start_from: Path | Literal["shipped"] | None = None,
    first_stage: str | None = None,
    device: str = "auto",
    prepare_only: bool = False,
    on_report: Callable[[Report], None] = lambda report: None,
) -> Path:
    """Run or resume a recipe in the folder `out`, and return the trained model's folder."""
    run = RunFolder(out)
    course = _course(recipe_path, data or recipe_path.parent, run)
    if first_stage not in (None, *(stage.schedule.name for stage in course.stages)):
        raise RimeurError(f"{recipe_path} has no stage named {first_stage!r}")
    with process_group(device) as own_device:
        with first_process() as first:
            if first:
                course.begin(course.shipped if start_from == "shipped" else start_from)
        state = TrainingState(course.network().to(own_device))
        if run.state.exists():
            state.restore(run.state)

        def checkpoint(stage: str, loss: float) -> None:
            # The model goes first: after a kill between the two, the steps are only done again.
            course.save(state.average)
            state.save(run.state)
            progress, perplexity = state.stages[stage], course.perplexities(state.average)
            report = Report(stage, progress.step, progress.tokens, progress.tokens / progress.seconds, loss, perplexity)
            with run.log.open("a", encoding="utf-8") as log:
                print(json.dumps(asdict(report)), file=log)
            on_report(report)

        for place, stage in enumerate(_stages_left(course.stages, state.stages, first_stage)):
            if prepare_only and place and course.awaits_model(stage):
                break
            with first_process() as first:
                if first:
                    course.prepare(stage, state.average)
            if not prepare_only:
                saving = partial(checkpoint, stage.schedule.name)
                train_stage(
                    state, *course.lesson(stage, state.model), stage.schedule, saving, course.checkpoint_seconds
                )
    return run.start if prepare_only else run.model


def _course(recipe_path: Path, data: Path, run: RunFolder) -> Course:
    with recipe_table(recipe_path) as table:
        is_poet = "method" in table
    if is_poet:
        return PoetCourse(read_poet_recipe(recipe_path, data), run)
    return TranslatorCourse(read_recipe(recipe_path, data), run)


def _stages_left(stages: Sequence[MixingStage], begun: dict[str, Progress], first: str | None) -> list[MixingStage]:
    """A run never goes back to a stage before the latest that it has begun."""
    reached = max((n for n, stage in enumerate(stages) if stage.schedule.name in (*begun, first)), default=0)
    return [s for s in stages[reached:] if begun.get(s.schedule.name, Progress()).step < s.schedule.steps]
