"""Readings for words made out of listed ones: by inflection, elision, respelling, affixes and compounding."""

import re
from collections.abc import Callable, Iterator

from rimeur.rhyme.beats import is_common
from rimeur.rhyme.phones import Pronunciation, demoted, is_vowel, parse, stresses

Readings = tuple[Pronunciation, ...]
Reader = Callable[[str], Readings]


def _affixes(table: str) -> dict[str, Pronunciation]:
    entries = (entry.partition(" ") for entry in table.split(", "))
    return {affix: parse(phones) for affix, _, phones in entries}


_HISSES = ("S", "Z", "SH", "ZH", "CH", "JH")
_VOICELESS = ("P", "T", "K", "F", "TH", "S", "SH", "CH")
_MAX_STEPS = 3
"""Enough for un-favour-ed: a prefix, a respelling and an ending."""

_RESPELLINGS = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w\w)our", "or"),
        (r"(?<=[tbgh])re(?=s?$)", "er"),
        (r"(?<=[tbgh])red$", "ered"),
        (r"(?<=\w{3}[iy])s(?=e[sdr]?$|ing|ation)", "z"),
        (r"(?<=[ft]en)c(?=e)", "s"),
        (r"(?<=\w\w[aeio])ll(?=ed|ing|er|ous|or|est)", "l"),
        (r"(?<=[iu])l(?=ful|ness|ment|$)", "ll"),
        (r"[ao]e(?=[^s]\w)", "e"),
        (r"(?<=\w\w)xion", "ction"),
        (r"(?<=\w{3}i)ck$", "c"),
        (r"^in(?=[cqt])", "en"),
        ("mould", "mold"),
        ("gaol", "jail"),
        ("grey", "gray"),
        ("plough", "plow"),
        ("scept(?=ic)", "skept"),
        ("shew", "show"),
    )
]
_CONTRACTIONS = {"ll": "L", "lt": "L T", "rt": "R T", "re": "R", "ve": "V", "t": "T", "n": "N"}
_SUFFIXES = _affixes(
    "ness N AH0 S, less L AH0 S, ment M AH0 N T, ful F AH0 L, some S AH0 M, ly L IY0, like L AY2 K, "
    "ward W ER0 D, wise W AY2 Z, hood HH UH2 D, ship SH IH2 P, dom D AH0 M, most M OW2 S T, fold F OW2 L D, "
    "man M AH0 N, men M AH0 N, let L AH0 T, ling L IH0 NG, ry R IY0, ing IH0 NG, eth IH0 TH, est AH0 S T, "
    "er ER0, en AH0 N, ish IH0 SH, able AH0 B AH0 L, ably AH0 B L IY0, ous AH0 S, ist IH0 S T, "
    "ism IH2 Z AH0 M, ize AY2 Z, ise AY2 Z, y IY0"
)
_PREFIXES = _affixes(
    "under AH2 N D ER0, over OW2 V ER0, o'er AO2 R, inter IH2 N T ER0, fore F AO0 R, for F ER0, out AW2 T, "
    "there DH EH0 R, where W EH0 R, here HH IH0 R, dis D IH0 S, mis M IH0 S, non N AA2 N, pre P R IY0, "
    "un AH0 N, up AH0 P, re R IY0, be B IH0, en EH0 N, em EH0 M, in IH0 N, im IH0 M, a AH0"
)


def with_s(stem: Pronunciation) -> Pronunciation:
    return stem + (("IH0", "Z") if stem[-1] in _HISSES else ("S",) if stem[-1] in _VOICELESS else ("Z",))


def with_ed(stem: Pronunciation) -> Pronunciation:
    return stem + (("IH0", "D") if stem[-1] in ("T", "D") else ("T",) if stem[-1] in _VOICELESS else ("D",))


def build(spelling: str, look_up: Reader) -> Readings:
    """The readings given by the shortest derivation from words that `look_up` knows; empty if there is none."""

    def within(steps: int) -> Reader:
        if not steps:
            return look_up
        simpler = within(steps - 1)
        return lambda word: simpler(word) or next(filter(None, _derivations(word, simpler)), ())

    return within(_MAX_STEPS)(spelling)


def read_contraction(spelling: str, read: Reader) -> Readings:
    """A word and what follows its last apostrophe: gaoler's, kings', belov'd, sing'st, thou'rt, whate'er."""
    stem, _, ending = spelling.rpartition("'")
    if not stem:
        return ()
    if not ending:
        return read(stem)
    if ending == "s":
        return tuple(map(with_s, read(stem)))
    if ending == "d":
        return _shortest(read(f"{stem}ed") or tuple(map(with_ed, read(stem))))
    if ending == "st":
        verbs = (is_common(stem) and read(stem)) or _stem_readings(stem, read)
        return tuple(verb + (("IH0", "S", "T") if verb[-1] in _HISSES else ("S", "T")) for verb in verbs)
    if ending == "er" and stem.endswith("e"):
        return tuple((*full[:-2], "R") for full in read(f"{stem}ver") if full[-3:] == ("EH1", "V", "ER0"))
    if ending in _CONTRACTIONS:
        return tuple(host + parse(_CONTRACTIONS[ending]) for host in read(stem))
    return ()


def _derivations(spelling: str, read: Reader) -> Iterator[Readings]:
    """Each way to take one step toward a simpler word, the most trustworthy first."""
    if "'" in spelling:
        yield from _elisions(spelling, read)
        yield read_contraction(spelling, read)
    for pattern, american in _RESPELLINGS:
        if pattern.search(spelling):
            yield read(pattern.sub(american, spelling))
    yield from _inflections(spelling, read)
    for suffix, phones in _SUFFIXES.items():
        if spelling.endswith(suffix) and len(stem := spelling.removesuffix(suffix)) > 1:
            stems = _stem_readings(stem, read) if suffix[0] in "aeiouy" else _whole_stem_readings(stem, read)
            yield tuple(_suffixed(reading, phones) for reading in stems)
    for prefix, phones in _PREFIXES.items():
        if spelling.startswith(prefix) and _is_free_word(rest := spelling.removeprefix(prefix), shortest=4):
            yield tuple(phones + reading for reading in read(rest))
    for cut in range(len(spelling) - 3, 2, -1):
        head, tail = spelling[:cut], spelling[cut:]
        if _is_free_word(head, shortest=3) and _is_free_word(tail, shortest=4):
            yield tuple(first + demoted(second) for first in read(head)[:1] for second in read(tail))


def _is_free_word(spelling: str, shortest: int) -> bool:
    # CMUdict is full of names and fragments, into which almost any word could be cut.
    return len(spelling) >= shortest and is_common(spelling)


def _elisions(spelling: str, read: Reader) -> Iterator[Readings]:
    """An apostrophe in place of a letter, and with it a syllable: heav'n, wand'ring, pow'r; also lovin'."""
    before, _, after = spelling.partition("'")
    if not before:
        yield read(after)
    elif before.endswith("in") and not after:
        yield tuple((*reading[:-1], "N") for reading in read(f"{before}g"))
    elif after not in ("", "s", "d", "st", "ll", "t") and not before.endswith(("o", "e")):
        for vowel in "eoiua":
            yield _shortest(tuple(_elided(full, before, after) for full in read(before + vowel + after)))


def _elided(reading: Pronunciation, before: str, after: str) -> Pronunciation:
    """Drop the unstressed vowel between two stretches of spelling, unless CMUdict has done so already."""
    vowels = [index for index, phone in enumerate(reading) if is_vowel(phone)]
    place, following = (len(re.findall("(?!e[ds]?$)[aeiouy]+", stretch)) for stretch in (before, after))
    if not 0 < place < len(vowels) - following or reading[index := vowels[place]][-1] != "0":
        return reading
    return reading[:index] + (("R",) if reading[index] == "ER0" else ()) + reading[index + 1 :]


def _inflections(spelling: str, read: Reader) -> Iterator[Readings]:
    if len(spelling) < 4:
        return
    if spelling.endswith("ies"):
        yield tuple(map(with_s, read(f"{spelling[:-3]}y")))
    if re.search("[^siu]s$", spelling):
        yield tuple(map(with_s, read(spelling[:-1])))
    if re.search("(?:[sxzo]|[cs]h)es$", spelling):
        yield tuple(map(with_s, read(spelling[:-2])))
    if spelling.endswith("ed"):
        yield tuple(map(with_ed, _stem_readings(spelling[:-2], read)))
    if re.search("(?:[dn]|ay)st$", spelling) and is_common(spelling[:-2]):
        yield read_contraction(f"{spelling[:-2]}'st", read)  # didst, canst, mayst
    if re.search("[aeiou][ps]t$", spelling):
        yield _shortest(read(f"{spelling[:-1]}{spelling[-2]}ed"))  # dropt, drest


def _stem_readings(stem: str, read: Reader) -> Readings:
    """What is left when an ending that starts with a vowel is cut off: smit(e), throb(b), loveli."""
    if stem.endswith("i"):
        spellings = [f"{stem[:-1]}y", f"{stem}e"]
    elif re.search(r"(?<![aeiou])[aeiouy][^aeiouwxy]$|[cvu]$|[^aeiouylrw]l$|[^s]s$|[dlr]g$|[aeiou]th$", stem):
        spellings = [f"{stem}e", stem]
    elif len(stem) > 3 and stem[-1] == stem[-2]:
        spellings = [stem, stem[:-1]] if stem[-1] in "lsfz" else [stem[:-1], stem]
    else:
        spellings = [stem, f"{stem}e"]
    spellings.sort(key=lambda spelling: not is_common(spelling))
    return next(filter(None, (read(spelling) for spelling in spellings if _can_be_stem(spelling))), ())


def _whole_stem_readings(stem: str, read: Reader) -> Readings:
    stem = re.sub("i$", "y", stem)
    return read(stem) if _can_be_stem(stem) and len(stem) > 2 else ()


def _can_be_stem(spelling: str) -> bool:
    return len(spelling) > 3 or is_common(spelling)


def _suffixed(stem: Pronunciation, suffix: Pronunciation) -> Pronunciation:
    if suffix == ("L", "IY0") and stem[-1] == "L":
        return stem + suffix[1:]
    if suffix == ("L", "IY0") and stem[-1] == "IY0":
        return (*stem[:-1], "AH0", *suffix)
    if is_vowel(suffix[0]) and stem[-2:] == ("AH0", "L") and stem[-3:-2] in (("B",), ("P",), ("K",), ("G",), ("D",)):
        return (*stem[:-2], "L", *suffix)  # humblest has two syllables
    return stem + suffix


def _shortest(readings: Readings) -> Readings:
    fewest = min((len(stresses(reading)) for reading in readings), default=0)
    return tuple(reading for reading in readings if len(stresses(reading)) == fewest)
