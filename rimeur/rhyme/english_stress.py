"""Which syllables of a line the voice stresses, given the words and where the metre's beats fall.

It is a logistic model over each syllable and its neighbours. `scripts/learn_scansion.py` fits it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rimeur.rhyme.beats import beat_chance

Features = Iterator[tuple[str, float]]

_SMALL_WORDS = {
    "article": "a an the ye",
    "preposition": "of to in on at by for from with through thro till mid gainst neath twixt o'er like wi frae",
    "conjunction": "and but or nor as if than that though tho since while whilst lest",
    "possessive": "my thy his her its our your their",
    "pronoun": "i thou he she it we you they me thee him us them i'll i'm i've i'd we'll he's it's tis twas",
    "auxiliary": "am art is are was were wert be been has hath have hast had do does doth dost did didst shall shalt "
    "will wilt would should could can canst may might must",
    "relative": "who whom whose which what when where how why whence",
    "pointer": "this these those such some each all no not so one then there thus yet now here too more most o oh let",
}
_CLASSES = {word: name for name, words in _SMALL_WORDS.items() for word in words.split()}
_SMALL_DISYLLABLES = frozenset(
    """upon into unto within without among amid against about above before between over under after until because
    any being itself""".split()  # noqa: SIM905
)
_WEIGHT = {"content": "heavy", "primary": "heavy", "unstressed": "slack", "article": "slack"}
_WEIGHT |= dict.fromkeys(("pointer", "secondary", "particle"), "middling")
_WORD_SCALE = 0.5
"""Single words are seen too seldom to be trusted as far as their classes."""


class Syllable(NamedTuple):
    word: str
    lexical: str
    """The dictionary's stress, 0, 1 or 2, or nothing for a word of one syllable."""
    place: str
    """What it stands on: 1 a beat, 0 a weak place, + no place in the metre."""
    after_pause: bool


def is_small_word(spelling: str) -> bool:
    """Whether a monosyllable is one that speech seldom stresses."""
    return _CLASSES.get(spelling, "pointer") != "pointer"


def spoken_stress(syllables: Sequence[Syllable], triple: bool, weights: Mapping[str, float]) -> str:
    """One digit a syllable, 1 where it is stressed. `triple` says that the feet have three syllables."""
    scores = (
        sum([weights.get(name, 0) * amount for name, amount in each]) for each in stress_features(syllables, triple)
    )
    return "".join("1" if score > 0 else "0" for score in scores)


def stress_features(syllables: Sequence[Syllable], triple: bool) -> Iterator[Features]:
    classes = [_class(syllable) for syllable in syllables]
    heft = ["edge", *(_WEIGHT.get(name, "light") for name in classes), "edge"]
    odds = [0.0, *(_beat_odds(syllable.word, syllable.lexical) for syllable in syllables), 0.0]

    words = ["^", *(syllable.lexical or syllable.word for syllable in syllables), "$"]
    opens_freely = not triple and len(syllables) > 2 and syllables[2].place != "1"
    opens_freely = opens_freely and not syllables[0].lexical and not syllables[1].lexical

    def inversion(sign: int) -> Features:
        """Two monosyllables that open an iambic line vie for one stress: what helps one hinders the other."""
        for index in range(3):
            yield f"opening {index} {classes[index]}", sign
            yield f"opening {index} odds", sign * odds[index + 1]
        yield f"opening word {words[1]}", sign * _WORD_SCALE
        yield f"opening {heft[1]} {heft[2]}", sign
        yield "opening pause", sign * syllables[1].after_pause

    def features(index: int) -> Features:
        syllable, name = syllables[index], classes[index]
        before, own, after = heft[index : index + 3]
        place = "1" if syllable.place == "1" else "0"
        closes = index + 1 == len(syllables) or syllables[index + 1].after_pause
        if syllable.after_pause:
            position = "after-pause" if index else "first"
        elif index + 1 == len(syllables):
            position = "last"
        else:
            position = "second" if syllables[index - 1].after_pause else "inner"
        yield f"on {syllable.place}", 1
        yield name, 1
        yield f"{name} on {place}", 1
        yield f"{own} on {place} {position}", 1
        yield f"{own} on {place} after {before}", 1
        yield f"{own} on {place} before {'pause' if closes else after}", 1
        if triple:
            yield f"triple on {place}", 1
            yield f"triple {own} on {place}", 1
        if position in ("first", "second", "after-pause"):
            yield f"{position} on {place} by {before if position == 'second' else after}", 1
        if not syllable.lexical:
            yield f"odds on {place}", odds[index + 1]
            yield f"odds before on {place} {position}", odds[index]
            yield f"odds after on {place} {position}", odds[index + 2]
        for side, word in zip(("after", "word", "before"), words[index : index + 3], strict=True):
            yield f"{side} {word} at {min(index, 2)}", _WORD_SCALE
        if opens_freely and index < 2:
            yield from inversion(-1 if index else 1)

    return map(features, range(len(syllables)))


def _class(syllable: Syllable) -> str:
    if not syllable.lexical:
        return _CLASSES.get(syllable.word, "content")
    if syllable.lexical == "1" and syllable.word in _SMALL_DISYLLABLES:
        return "particle"
    return ("unstressed", "primary", "secondary")[int(syllable.lexical)]


@lru_cache(maxsize=1 << 16)
def _beat_odds(word: str, lexical: str) -> float:
    chance = (0.05, 0.95, 0.5)[int(lexical)] if lexical else beat_chance(word)
    return math.log(chance / (1 - chance)) / 2
