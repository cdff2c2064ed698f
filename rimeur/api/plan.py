"""Checking a poem and its options before any model is loaded, so that a mistake is reported at once."""

from collections.abc import Mapping
from dataclasses import dataclass

from rimeur.api.options import BIASES, MOST_ALTERNATIVES, Options
from rimeur.errors import RimeurError
from rimeur.fsa.form import Form, choose_form
from rimeur.nmt.wishes import LineWishes, Wishes
from rimeur.poem import Poem
from rimeur.reading import MAX_LINE_CHARACTERS, parse_poem, require_french_verse
from rimeur.rhyme.english import pronunciations
from rimeur.words import MARKS, capitalised, english_words, french_words

MOST_WORDS_IN_A_LINE = 100


@dataclass(frozen=True)
class Plan:
    french: Poem
    options: Options
    form: Form
    wishes: Wishes
    capitals: Mapping[str, str]
    """The capitals that the user gave to words of their own."""


def make_plan(poem: str | Poem, options: Options) -> Plan:
    french = parse_poem(poem) if isinstance(poem, str) else poem
    require_french_verse(french)
    for number, line in enumerate(french.lines, 1):
        if len(french_words(line.text)) > MOST_WORDS_IN_A_LINE:
            raise RimeurError(f"line {number} is too long for verse: the limit is {MOST_WORDS_IN_A_LINE} words")
    _check(options, len(french.lines))
    if options.plain:
        form = Form.free(len(french.lines))
    else:
        form = choose_form(french, options.meter, options.rhyme, options.form, options.slant, options.sing)
    return Plan(french, options, form, _wishes(options), _capitals(options))


def _check(options: Options, lines: int) -> None:
    shaping = [name for name in ("meter", "rhyme", "form", "slant", "sing") if getattr(options, name)]
    if options.plain and shaping:
        raise RimeurError(f"a plain translation has no form: leave out plain or {shaping[0]}")
    if options.bias not in BIASES:
        raise RimeurError(f"unknown bias {options.bias!r}: choose from {', '.join(BIASES)}")
    if not 0 <= options.alternatives <= MOST_ALTERNATIVES:
        raise RimeurError(f"alternatives must be from 0 to {MOST_ALTERNATIVES}")
    for name in ("keep", "require", "end", "crib"):
        for number, text in getattr(options, name).items():
            if not 1 <= number <= lines:
                raise RimeurError(f"{name} names line {number}, and the poem has lines 1 to {lines}")
            if len(text) > MAX_LINE_CHARACTERS:
                raise RimeurError(f"{name} for line {number} is past the limit of {MAX_LINE_CHARACTERS:,} characters")
    if clashing := options.keep.keys() & (options.require.keys() | options.end.keys()):
        raise RimeurError(f"line {min(clashing)} is kept, so no word can be required in it")


def _wishes(options: Options) -> Wishes:
    lines = {}
    for number in {*options.keep, *options.require, *options.end}:
        required = _sayable(options.require[number]) if number in options.require else ()
        ending = _sayable(options.end[number]) if number in options.end else (None,)
        if len(ending) > 1:
            raise RimeurError(f"line {number} can end on one word only, not {options.end[number]!r}")
        lines[number - 1] = LineWishes(options.keep.get(number), required, ending[0])
    ban = [options.ban] if isinstance(options.ban, str) else options.ban
    banned = frozenset(word for text in ban for word in _words(text))
    if both := banned & {word for wishes in lines.values() for word in (*wishes.required, wishes.ending) if word}:
        raise RimeurError(f"{min(both)!r} is both required and banned")
    return Wishes(
        lines,
        crib={number - 1: _words(text) for number, text in options.crib.items()},
        glossary={tuple(french_words(key.lower())): _sayable(text) for key, text in options.glossary.items()},
        banned=banned,
        bias=options.bias,
        alternatives=options.alternatives,
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in english_words(text) if word not in MARKS)


def _sayable(text: str) -> tuple[str, ...]:
    words = _words(text)
    if not words or not all(map(pronunciations, words)):
        raise RimeurError(f"cannot put {text!r} in a line: give English words, with numbers spelled out")
    return words


def _capitals(options: Options) -> dict[str, str]:
    """A crib's lines open with a capital whatever the word, so only their later words count."""
    chosen = [*options.require.values(), *options.end.values(), *options.glossary.values()]
    words = [word for text in chosen for word in english_words(text)]
    for text in options.crib.values():
        line = english_words(text)
        words += [word for word, is_name in zip(line, capitalised(line), strict=True) if is_name]
    return {word.lower(): word for word in words if word[0].isupper() and not word.isupper()}
