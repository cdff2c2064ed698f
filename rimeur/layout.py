"""The layout of a poem on the page: which rows are verse, and where the stanzas break."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from rimeur.poem import Line, Poem, Stanza

_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER = rf"(?:\d+|{_ROMAN})"
_SONG_PART = (
    r"(?i:(?:au |dernier |premier |\d+ ?(?:er|e|ème) )?(?:pr[ée]-?)?"
    r"(?:refrain|couplet|strophe|chorus|verse|bridge|intro|outro|envoi|instrumental))"
)
_REPEAT = r"(?i:\(?(?:[x×] ?\d+|\d+ ?[x×]|bis|ter)\)?)"
_LABEL = re.compile(
    "|".join(
        [
            r"[\W_]+",
            r"\[[^\[\]]*\]\W*" + rf"{_REPEAT}?",
            r"#+ .*",
            rf"[^\w']*{_NUMBER}[ .)\]:*°—–-]*",
            r"[ivx]+\.",
            rf"[(*{{]*{_SONG_PART}(?: ?{_NUMBER})?[ :.)*}}]*{_REPEAT}?[ :)]*",
            r"\((?i:pont|bis|ter|ch(?:œ|oe)urs?|[x×] ?\d+)\)|(?i:pont|ch(?:œ|oe)urs?) ?:",
            rf"(?i:sonnet|chant|canto|partie|part|livre|book|acte|scène|fable) {_NUMBER}\.?",
        ]
    )
)
_NUMBERED_TITLE = re.compile(rf"{_NUMBER}(?:[.)]| [—–-]) .*")
_DATE = re.compile(r"\W*(?:\S+ ){0,2}?(?:\S+, )?(?:le )?(?:\d+(?:er)? )?(?:(?!en |in )\w+ )?(?:1[3-9]|20)\d\d\W*")
_NAME_PARTICLES = frozenset(["de", "du", "des", "la", "le", "par", "by", "von", "van", "of"])
_NOT_A_FIRST_NAME = re.compile(r"(?i)\W*(?:adieu|bonjour|chère?|et|[mts]a|[mts]on|oh?|ô|ah|pour|à|my|and|dear|to)\b")
_CLOSERS = " \"'»”’)*_"
_PAUSES = tuple(",;:—–-，、；：")
_STOPS = tuple(".!?…。！？")
_SHORT = 0.7
"""A row under this share of the usual line's length is too short to pass for one of the poem's lines."""
_RHYME_REACH, _RHYME_LETTERS = 3, 3
_SONNET_LINES = 14


@dataclass(frozen=True)
class _Habits:
    """What the poem's lines are like, against which a title stands out."""

    length: float
    punctuated: bool
    capitals: bool
    sentence_case: bool
    """Whether its sentences open with a capital, so that a line in lower case continues one."""


def arrange(rows: list[str]) -> Poem:
    """Group trimmed rows, of which the blank ones are empty strings, into stanzas under their headings."""
    blocks = _blocks(rows)
    titles = _title_rows(blocks)
    stanzas = []
    headings: list[str] = []
    for block, count in zip(blocks, titles, strict=True):
        headings += block[:count]
        if block[count:]:
            stanzas.append(Stanza(tuple(map(Line, block[count:])), headings=tuple(headings)))
            headings = []
    if headings:
        stanzas.append(Stanza((), headings=tuple(headings)))
    return Poem(tuple(stanzas))


def _blocks(rows: list[str]) -> list[list[str]]:
    """Runs of rows between blank ones. A label is a block of its own."""
    filled = [(number, row, _is_label(row)) for number, row in enumerate(rows) if row]
    steps = [below[0] - above[0] for above, below in pairwise(filled) if not above[2] and not below[2]]
    # In a double-spaced poem no two lines touch, and only the wider gaps part stanzas.
    line_step = min(steps) if len(steps) > 1 else 1
    blocks = [[row] for _, row, _ in filled[:1]]
    for (above, _, after_label), (number, row, is_label) in pairwise(filled):
        if is_label or after_label or number - above > line_step:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _title_rows(blocks: list[list[str]]) -> list[int]:
    """How many rows at the top of each block are headings."""
    counts = [int(_is_label(block[0])) for block in blocks]
    verse = [index for index, count in enumerate(counts) if not count]
    rows = [row for index in verse for row in blocks[index]]
    if len(rows) < 2:
        return counts
    habits = _habits(rows[1:])
    opening = True
    for place, index in enumerate(verse[:-1]):
        block, below = blocks[index], blocks[verse[place + 1]]
        if opening or counts[index - 1]:
            is_title = _is_title_block(block, below, habits, at_top=opening)
        else:
            is_title = len(block) == 1 and _is_inner_title(block[0], blocks[index - 1][-1], habits)
        counts[index] = len(block) * is_title
        opening &= is_title
    body = [index for index in verse if not counts[index]]
    sizes = [len(blocks[index]) for index in body]
    if len(body) > 1 and sum(sizes) != _SONNET_LINES and _is_signature(blocks[body[-1]], habits):
        counts[body.pop()] = sizes.pop()
    if body[0] == verse[0] and _has_attached_title(blocks[body[0]], sizes, habits):
        counts[body[0]] = 1
    return counts


def _habits(rows: list[str]) -> _Habits:
    return _Habits(
        length=median(map(len, rows)),
        punctuated=sum(_ends_in(row, _STOPS + _PAUSES) for row in rows) > len(rows) / 4,
        capitals=sum(row.isupper() for row in rows) > len(rows) / 2,
        sentence_case=any(_ends_in(above, _STOPS) and row[0].isupper() for above, row in pairwise(rows)),
    )


def _is_title_block(block: list[str], below: list[str], habits: _Habits, at_top: bool) -> bool:
    """Whether a block under nothing but headings is a title, perhaps with its author, and not the first verse."""
    if len(block) > 1:
        return len(block) <= 3 and _is_byline(block, habits)
    row = block[0]
    if _stands_out(row, habits) or _NUMBERED_TITLE.fullmatch(row):
        return True
    if at_top and below[0].casefold().startswith(row.rstrip(".…").casefold()):
        return True
    if _ends_in(row, _PAUSES) or _runs_on(row, below, habits) or _rhymes_below(row, below, habits):
        return False
    if _ends_in(row, _STOPS):
        return at_top and _is_short(row, habits)
    return habits.punctuated or _is_short(row, habits) or (at_top and len(below) > 1 and len(row.split()) < 6)


def _runs_on(row: str, below: list[str], habits: _Habits) -> bool:
    return habits.sentence_case and below[0][0].islower() and not _ends_in(row, _STOPS)


def _rhymes_below(row: str, below: list[str], habits: _Habits) -> bool:
    """Whether a row is as long as a line and ends like a near one. The same word would be a title quoting it."""
    word, *others = (_last_word(each) for each in (row, *below[:_RHYME_REACH]))
    alike = any(other[-_RHYME_LETTERS:] == word[-_RHYME_LETTERS:] for other in others)
    return alike and word not in others and _SHORT <= len(row) / habits.length <= 1 / _SHORT


def _last_word(row: str) -> str:
    return "".join(re.findall(r"\w+", row.casefold())[-1:])


def _is_inner_title(row: str, above: str, habits: _Habits) -> bool:
    """Whether a lone row between stanzas opens the next poem of a book."""
    if _stands_out(row, habits) or _NUMBERED_TITLE.fullmatch(row):
        return True
    unpunctuated = not _ends_in(row, _STOPS + _PAUSES)
    return habits.punctuated and unpunctuated and _ends_in(above, _STOPS) and _is_short(row, habits)


def _has_attached_title(block: list[str], sizes: list[int], habits: _Habits) -> bool:
    """Whether the poem's first row is a title with no blank row under it."""
    row = block[0]
    if len(block) < 3 or _ends_in(row, _STOPS + _PAUSES):
        return False
    others = Counter(sizes[1:])
    one_too_many = (others.keys() == {sizes[0] - 1} and others.total() > 1) or sizes in ([5, 4, 3, 3], [5, 4, 4, 2])
    shortest = min(map(len, block[1:]))
    return _stands_out(row, habits) or (len(row) < shortest and one_too_many) or len(row) < shortest / 2 > 14


def _is_signature(block: list[str], habits: _Habits) -> bool:
    """Whether the last block gives the poet's name or a date."""
    return len(block) <= 2 and (_is_byline(block, habits) or (len(block) == 1 and bool(_DATE.fullmatch(block[0]))))


def _is_byline(block: list[str], habits: _Habits) -> bool:
    return (
        any(map(_is_name, block))
        and not habits.capitals
        and not any(_ends_in(row, (*_PAUSES, "!", "?")) for row in block)
    )


def _is_name(row: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", row) if word.lower() not in _NAME_PARTICLES]
    capitalised = 2 <= len(words) <= 4 and all(word[0].isupper() for word in words)
    return capitalised and not _NOT_A_FIRST_NAME.match(row) and not re.search(r", \D", row)


def _is_label(row: str) -> bool:
    return bool(_LABEL.fullmatch(row))


def _stands_out(row: str, habits: _Habits) -> bool:
    return (row.isupper() and not habits.capitals) or (row.startswith(("**", "《")) and row.endswith(("**", "》")))


def _is_short(row: str, habits: _Habits) -> bool:
    return len(row) < _SHORT * habits.length


def _ends_in(row: str, marks: tuple[str, ...]) -> bool:
    return row.rstrip(_CLOSERS).endswith(marks)
