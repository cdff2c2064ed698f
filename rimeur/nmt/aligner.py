"""Word alignment with eflomal."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from eflomal import Aligner

from rimeur.files import stream_lines
from rimeur.nmt.ttable import TTable

Link = tuple[int, int]
"""The position of a French word, and that of its English word."""

STEM_LETTERS = 5
"""Aligning on the first letters alone lets a rare form borrow from the other forms of its word."""


def align_words(
    sentences: Sequence[tuple[str, str]],
    *,
    stem_letters: int = 0,
    priors: Iterable[tuple[str, str, float]] = (),
) -> Iterator[set[Link]]:
    """Yield, for each French and English sentence, the links on which both directions agree.

    Sentences are words parted by spaces. `priors` holds (French, English, times seen linked before).
    eflomal samples and takes no seed, so two runs differ a little.
    """
    aligner = Aligner(n_samplers=1, rel_iterations=2, source_prefix_len=stem_letters, target_prefix_len=stem_letters)
    with TemporaryDirectory() as folder:
        forward, backward = Path(folder, "forward"), Path(folder, "backward")
        aligner.align(
            (french for french, _ in sentences),
            (english for _, english in sentences),
            links_filename_fwd=str(forward),
            links_filename_rev=str(backward),
            priors_input=[f"LEX\t{french}\t{english}\t{times}" for french, english, times in priors] or None,
        )
        for one_way, other_way in zip(stream_lines(forward), stream_lines(backward), strict=True):
            agreed = set(one_way.split()) & set(other_way.split())
            yield {(int(i), int(j)) for i, j in (link.split("-") for link in agreed)}


def align_with_table(table: TTable, sentences: Sequence[tuple[list[str], list[str]]]) -> Iterator[set[Link]]:
    """Align a few tokenised sentences, taking what the table knows as links already seen."""
    vocabulary = sorted({word.lower() for french, _ in sentences for word in french})
    return align_words(
        [(" ".join(french), " ".join(english)) for french, english in sentences],
        priors=[
            (french, english, probability * max(table.french_count(french), 1))
            for french in vocabulary
            for english, probability, _ in table.translations(french)
        ],
    )
