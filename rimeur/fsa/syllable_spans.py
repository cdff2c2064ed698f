"""Which characters of an English line each digit of its stress stands for."""

from rimeur.fsa.placing import ways
from rimeur.rhyme.english_syllables import Span, line_words, split_word

_RARER_WAY = 0.1


def syllable_spans(text: str, stress: str) -> list[Span]:
    """The start and end in `text` of each syllable of `stress`, whether `scan` or the translator wrote it.

    Words are said in the way that best suits the digits. If no way gives that many syllables, the nearest
    count is taken and any syllables beyond the digits are left out.
    """
    words = line_words(text)
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for word in words:
        grown: dict[int, tuple[float, tuple[int, ...]]] = {}
        for passed, (cost, counts) in best.items():
            for way in ways(word.spelling):
                end = passed + len(way.beats)
                clashes = sum(beat != digit for beat, digit in zip(way.beats, stress[passed:end], strict=False))
                rarity = _RARER_WAY * (bool(way.change) + (way.lexical != ways(word.spelling)[0].lexical))
                option = (cost + clashes + rarity, (*counts, len(way.beats)))
                grown[end] = min(option, grown.get(end, option))
        best = grown
    _, counts = best[min(best, key=lambda total: abs(total - len(stress)))]
    spans = [span for word, count in zip(words, counts, strict=True) for span in split_word(text, word.span, count)]
    return spans[: len(stress)]
