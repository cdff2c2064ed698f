"""What the controllers tell apart: each symbol's part in the format, its rhyme and its tone."""

from collections import defaultdict
from collections.abc import Sequence

from rimeur.data.symbols import PADDING, UNKNOWN, Symbols, is_ending

UNCLASSED = 0
"""No rhyme or no tone, and in a target, no wish."""
IN_LINE, LINE_END, AFTER_POEM = 1, 2, 3


def class_counts(language: str, rhymes: int) -> dict[str, int]:
    """For each controller of a language, with UNCLASSED."""
    return {"format": 4, "rhyme": rhymes + 1} | ({"tone": 3} if language == "chinese" else {})


def format_classes(symbols: Symbols) -> list[int]:
    return [AFTER_POEM if name == PADDING else LINE_END if is_ending(name) else IN_LINE for name in symbols.names]


def symbol_classes(symbols: Symbols, language: str, rhymes: int) -> dict[str, list[int]]:
    """The dictionaries are imported here, since only a new model needs them."""
    words = ["" if name in (UNKNOWN, PADDING) or is_ending(name) else name for name in symbols.names]
    classes = {"format": format_classes(symbols)}
    if language == "chinese":
        from rimeur.rhyme.chinese import rhyme_number, tone_class

        classes["tone"] = [tone_class(word) for word in words]
        return classes | {"rhyme": _commonest([rhyme_number(word) for word in words], rhymes)}

    from rimeur.rhyme.english import pronunciations
    from rimeur.rhyme.english_rhyme import rhyme_class

    sounds = [next(map(rhyme_class, pronunciations(word)), "") for word in words]
    return classes | {"rhyme": _commonest(sounds, rhymes)}


def _commonest(sounds: Sequence[str | int], most: int) -> list[int]:
    """Number from 1 the sounds that rhyme most often: those with the most use besides that of their first word."""
    uses: dict[str | int, list[float]] = defaultdict(list)
    for rank, sound in enumerate(sounds, 1):
        if sound:
            uses[sound].append(1 / rank)
    ranked = sorted(uses, key=lambda sound: -sum(uses[sound][1:]))
    numbers = {sound: number for number, sound in enumerate(ranked[:most], 1)}
    return [numbers.get(sound, UNCLASSED) for sound in sounds]
