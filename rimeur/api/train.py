"""Training a translator from a recipe."""

import json
import math
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import torch

from rimeur.data.arrays import Examples
from rimeur.data.batches import Batch, Mixture, make_row
from rimeur.data.inputs import Direction
from rimeur.errors import RimeurError
from rimeur.nmt.model import Model
from rimeur.nmt.network import Network
from rimeur.nmt.objective import TranslationLoss
from rimeur.nmt.recipe import Stage, read_recipe
from rimeur.nmt.run_folder import RunFolder
from rimeur.training.devices import first_process, process_group
from rimeur.training.loop import train_stage
from rimeur.training.state import Progress, TrainingState

_DEVELOPMENT = "(development)"
_DEVELOPMENT_ROWS, _ROWS_AT_ONCE = 1024, 64


@dataclass(frozen=True)
class Report:
    stage: str
    step: int
    tokens: int
    tokens_per_second: float
    training_loss: float
    perplexity: dict[str, float]
    """On the development corpus, a token, for each direction."""


def train(
    recipe_path: Path,
    out: Path,
    *,
    data: Path | None = None,
    start_from: Path | None = None,
    first_stage: str | None = None,
    device: str = "auto",
    prepare_only: bool = False,
    on_report: Callable[[Report], None] = lambda report: None,
) -> Path:
    """Run or resume a recipe in the folder `out`, and return the trained model's folder."""
    recipe = read_recipe(recipe_path, data or recipe_path.parent)
    if first_stage not in (None, *(stage.schedule.name for stage in recipe.stages)):
        raise RimeurError(f"{recipe_path} has no stage named {first_stage!r}")
    run = RunFolder(out, recipe)
    with process_group(device) as own_device:
        with first_process() as first:
            if first:
                run.begin(start_from)
        model = Model.load(run.start)
        state = TrainingState(model.network.to(own_device))
        if run.state.exists():
            state.restore(run.state)
        averaged = replace(model, network=state.average)

        def checkpoint(stage: str, loss: float) -> None:
            # The model goes first: after a kill between the two, the steps are only done again.
            averaged.save(run.model)
            state.save(run.state)
            progress = state.stages[stage]
            perplexity = _perplexities(averaged.network, run.examples(_DEVELOPMENT))
            report = Report(stage, progress.step, progress.tokens, progress.tokens / progress.seconds, loss, perplexity)
            with run.log.open("a", encoding="utf-8") as log:
                print(json.dumps(asdict(report)), file=log)
            on_report(report)

        for place, stage in enumerate(_stages_left(recipe.stages, state.stages, first_stage)):
            name = stage.schedule.name
            if prepare_only and place and any(run.awaits_model(corpus) for corpus in stage.mix):
                break
            with first_process() as first:
                if first:
                    run.prepare(_DEVELOPMENT, recipe.development, averaged)
                    for corpus in stage.mix:
                        run.prepare(corpus, recipe.corpora[corpus], averaged)
            if prepare_only:
                continue
            corpora = [(run.examples(corpus), weight) for corpus, weight in stage.mix.items()]
            mixture = Mixture(corpora, stage.directions, stage.batch_tokens, f"{recipe.seed} {name}")
            model.network.set_dropout(stage.dropout)
            loss = TranslationLoss(model.network)
            saving = partial(checkpoint, name)
            train_stage(state, loss, mixture.batches, stage.schedule, saving, recipe.checkpoint_seconds)
    return run.start if prepare_only else run.model


def _stages_left(stages: list[Stage], begun: dict[str, Progress], first: str | None) -> list[Stage]:
    """A run never goes back to a stage before the latest that it has begun."""
    reached = max((n for n, stage in enumerate(stages) if stage.schedule.name in (*begun, first)), default=0)
    return [s for s in stages[reached:] if begun.get(s.schedule.name, Progress()).step < s.schedule.steps]


@torch.no_grad()
def _perplexities(network: Network, examples: Examples) -> dict[str, float]:
    objective = TranslationLoss(network).eval()
    scores = {}
    for direction in Direction:
        sample = map(examples.__getitem__, range(min(len(examples), _DEVELOPMENT_ROWS)))
        rows = [make_row(example, direction, context=True, countdown=False) for example in sample]
        losses = [objective(Batch.of(rows[i : i + _ROWS_AT_ONCE])) for i in range(0, len(rows), _ROWS_AT_ONCE)]
        mean = sum(float(loss) * tokens for loss, tokens in losses) / sum(tokens for _, tokens in losses)
        scores[direction.name.lower().replace("_", "-")] = math.exp(mean)
    return scores
