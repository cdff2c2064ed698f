"""A continuous model's settings. The defaults are the paper's."""

from dataclasses import dataclass

from rimeur.training.recipes import one_of


@dataclass(frozen=True)
class ContinuousShape:
    length: int = 192
    """Slots in a poem, with its line endings and its padding."""
    padded_share: float = 1.0
    """The share of batches padded to the whole length. The rest stop soon after their longest poem, to save time."""
    embedding: int = 16
    prediction: str = "direct"
    """direct: the Transformer puts out x0. mean: it weighs the symbols, and x0 is their mean embedding."""
    width: int = 768
    layers: int = 12
    heads: int = 12
    controller_width: int = 192
    controller_layers: int = 2
    rhymes: int = 6219
    """The most rhyme classes to tell apart."""

    def __post_init__(self) -> None:
        one_of(self.prediction, ("direct", "mean"))
        if min(self.length, self.embedding, self.width, self.heads, self.controller_width, self.rhymes) < 1:
            raise ValueError("a shape's sizes must be 1 or more")
        if self.width % self.heads or self.controller_width % self.heads:
            raise ValueError("width and controller_width must be multiples of heads")
        if not 0 < self.padded_share <= 1:
            raise ValueError("padded_share must be above 0, and 1 at most")

    def trimmed(self, symbols: int) -> int:
        """Slots for so many symbols and a little padding. Few sizes occur, since each has its own compiled kernels."""
        return min(self.length, (symbols // 16 + 1) * 16)
