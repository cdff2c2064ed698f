"""From a translation's bare words to the line as a person would print it.

The marks at a line's edges, and its quotation marks and brackets, are those of the French.
"""

import re
from collections.abc import Mapping, Sequence

from rimeur.nmt.names import cased_by_sense
from rimeur.nmt.source import Source
from rimeur.nmt.support import Support
from rimeur.rhyme.english import pronunciations
from rimeur.rhyme.phones import is_vowel
from rimeur.words import ALWAYS_CAPITALISED, LINE_BREAK, MARKS, PAUSES, SENTENCE_ENDS, french_words, plain_characters

_EDGES = re.compile(r"^(\W*)(.*?)(\W*)$")
_PRINTED_AT_EDGES = re.compile(r"[.,;:!?…—()\[\]«»“”„\"]")
_DELIMITER = re.compile(r'(?P<opening>[«“„(\[]|(?<![^\s(—:])"(?=\S))|[»”)\]"]')
_QUOTES = str.maketrans(dict.fromkeys("«»“”„", '"'))


def printed(words: Sequence[str], source: Source, support: Support, capitals: Mapping[str, str]) -> str:
    opening, body, closing = _EDGES.findall(plain_characters(source.text))[0]
    senses = {word: cased_by_sense(word, [source.words[i] for i in support.links.get(word, ())]) for word in words}
    names = {word: form for word, form in senses.items() if form} | support.names
    shown = _cased(_with_articles_agreed(words), body, names, capitals)
    before, after = _delimiters(words, shown, body, source, support)
    text = _joined(words, ["".join(parts) for parts in zip(before, shown, after, strict=True)])
    return "".join([*_PRINTED_AT_EDGES.findall(opening), text, *_PRINTED_AT_EDGES.findall(closing)]).translate(_QUOTES)


def printed_alone(symbols: Sequence[str], names: Mapping[str, str] | None = None) -> str:
    """A line with no French behind it, from its words and marks. A line break among them is not printed."""
    words = [word for symbol in symbols if (word := symbol.removesuffix(LINE_BREAK))]
    capitals = {word: word.capitalize() for word in ALWAYS_CAPITALISED}
    return _joined(words, _cased(_with_articles_agreed(words), "", names or {}, capitals))


def _joined(words: Sequence[str], shown: Sequence[str]) -> str:
    text = "".join(f"{'' if word in MARKS else ' '}{form}" for word, form in zip(words, shown, strict=True))
    return re.sub("([—-]) ", r"\1", text).strip()


def _with_articles_agreed(words: Sequence[str]) -> list[str]:
    agreed = list(words)
    for place, word in enumerate(words[:-1]):
        if word in ("a", "an") and (sounds := pronunciations(words[place + 1].split()[0])):
            agreed[place] = "an" if is_vowel(sounds[0][0]) else "a"
    return agreed


def _cased(words: list[str], french: str, names: Mapping[str, str], capitals: Mapping[str, str]) -> list[str]:
    # French goes on in lower case after an exclamation inside a sentence, and the English follows it.
    runs_on = {mark for mark, letter in re.findall(r"([!?…])\W*(\w)", french) if letter.islower()}
    shown = []
    opens = True
    for word in words:
        form = "O" if word == "o" else names.get(word) or capitals.get(word, word)
        shown.append(_capitalised(form) if opens else form)
        opens = word in SENTENCE_ENDS - runs_on
    return shown


def _capitalised(word: str) -> str:
    return re.sub(r"\w", lambda letter: letter[0].upper(), word, count=1)


def _delimiters(
    words: Sequence[str], shown: list[str], french: str, source: Source, support: Support
) -> tuple[list[str], list[str]]:
    """What to print before and after each word, for the quotation marks and brackets inside the French line."""
    before, after = [""] * len(words), [""] * len(words)
    cut = 0
    for match in _DELIMITER.finditer(french):
        head, tail = french[: match.start()], french[match.end() :]
        share = len(french_words(head)) / max(1, len(french_words(french)))
        at_pause = head.rstrip()[-1:] in PAUSES or tail.lstrip()[:1] in PAUSES
        inner_words = len(source.words) - bool(source.mark)
        cut = _best_cut(words, support, share * inner_words, share, at_pause or match[0] in "()", cut)
        if match[0] in "()" and not at_pause and cut and shown[cut - 1] == ",":
            shown[cut - 1] = ""
        if match["opening"] and cut < len(words):
            before[cut] += match[0]
            if tail.lstrip()[:1].isupper():
                shown[cut] = _capitalised(shown[cut])
        else:
            place = max(cut - 1, 0)
            after[place - (place > 0 and words[place] in PAUSES and tail.lstrip()[:1] in PAUSES)] += match[0]
    return before, after


def _best_cut(
    words: Sequence[str], support: Support, french_cut: float, share: float, at_pause: bool, first: int
) -> int:
    """Where to part the English so that its words fall on the same side as the French words they translate."""
    items = [support.linked(word) for word in words]

    def agreement(cut: int) -> float:
        sides = sum((item < french_cut) == (place < cut) for place, item in enumerate(items) if item is not None)
        return sides + 1.5 * (at_pause and cut > 0 and words[cut - 1] in PAUSES) - abs(cut / len(words) - share)

    cuts = (cut for cut in range(first, len(words) + 1) if cut == len(words) or words[cut] not in MARKS)
    return max(cuts, key=agreement)
