"""How long a stage of training runs, and how fast it learns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    """A level learning rate between a warm-up and a decay, so that a stage can be made longer."""

    name: str
    steps: int
    learning_rate: float
    warmup: int = 0
    decay: int = 0
    floor: float = 0.0
    """The share of the learning rate at which the decay ends."""
    batches_per_step: int = 4
    clip: float = 1.0
    weight_decay: float = 0.05

    def rate(self, step: int) -> float:
        rising = (step + 1) / self.warmup if self.warmup else 1.0
        falling = self.floor + (1 - self.floor) * (self.steps - step) / self.decay if self.decay else 1.0
        return self.learning_rate * min(1.0, rising, falling)
