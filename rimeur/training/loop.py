"""The training loop. It is handed the model, the loss and the batches, and knows none of them."""

import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import islice
from typing import Any

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from rimeur.errors import RimeurError
from rimeur.training.course import Position
from rimeur.training.devices import fast_autocast
from rimeur.training.schedule import Schedule
from rimeur.training.state import Progress, TrainingState


def train_stage[Batch](
    state: TrainingState[Any],
    objective: nn.Module,
    batches: Callable[[Position], Iterator[tuple[Batch, Position]]],
    schedule: Schedule,
    checkpoint: Callable[[float], None],
    checkpoint_seconds: float,
) -> None:
    """Run a stage from wherever `state` stands in it.

    `objective` holds the part of `state.model` to train, and maps a batch to its mean loss and its number of tokens.
    `checkpoint` is called, in the first process only, with the recent training loss.
    """
    progress = state.stages.setdefault(schedule.name, Progress())
    rank, processes = (distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else (0, 1)
    if schedule.batches_per_step % processes:
        raise RimeurError(f"batches_per_step must be a multiple of the {processes} processes")
    shared = DistributedDataParallel(objective) if processes > 1 else None
    device = next(objective.parameters()).device
    stream = batches(progress.position)
    objective.train()
    state.optimiser.confine(objective)
    losses: list[torch.Tensor] = []
    last_saved = last_step = time.monotonic()
    steps = range(progress.step, schedule.steps)
    for step in tqdm(steps, schedule.name, schedule.steps, initial=progress.step, disable=True if rank else None):
        drawn = list(islice(stream, schedule.batches_per_step))
        own = drawn[rank::processes]
        with fast_autocast(device):
            for turn, (batch, position) in enumerate(own, 1):
                # Seeding by batch makes a run the same however it is stopped or shared out.
                torch.manual_seed(zlib.crc32(f"{schedule.name} {position}".encode()))
                with shared.no_sync() if shared and turn < len(own) else nullcontext():
                    loss, tokens = (shared or objective)(batch)
                    with torch.autocast(device.type, enabled=False):
                        (loss / len(own)).backward()
                losses.append(loss.detach())
                progress.tokens += tokens * processes
        norm = nn.utils.clip_grad_norm_(objective.parameters(), schedule.clip)
        state.optimiser.step(schedule.rate(step), schedule.weight_decay)
        # Asked any sooner, this would leave a GPU idle while the optimiser's work is sent to it.
        if not norm.isfinite():
            raise RimeurError(f"training diverged at step {step}; lower the learning rate and resume")
        now = time.monotonic()
        progress.step, progress.position = step + 1, drawn[-1][1]
        progress.seconds += now - last_step
        state.update_average()
        if progress.step == schedule.steps or now - last_saved > checkpoint_seconds:
            if rank == 0:
                checkpoint(float(torch.stack(losses).mean()))
            losses.clear()
            now = last_saved = time.monotonic()
        last_step = now
