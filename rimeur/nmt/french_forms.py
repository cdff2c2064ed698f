"""The inflected forms of a French lemma, each with the English forms that can match it.

Regular patterns only: the irregular verbs are common, so parallel text covers their forms.
English forms are named by their Penn Treebank tags.
"""

import re
from collections.abc import Iterator

Tags = tuple[str, ...]

AS_LISTED: Tags = ()
PLURAL: Tags = ("NNS",)
_PLAIN: Tags = ("VB",)
_PRESENT: Tags = ("VBZ", "VB")
_PAST: Tags = ("VBD",)
_PARTICIPLE: Tags = ("VBN", "VBD")
_GERUND: Tags = ("VBG",)

_FEMININES = (
    ("e", ["e"]),
    ("teur", ["teuse", "trice"]),
    ("eur", ["euse", "eure"]),
    ("eux", ["euse"]),
    ("eau", ["elle"]),
    ("er", ["ère"]),
    ("et", ["ette", "ète"]),
    ("el", ["elle"]),
    ("eil", ["eille"]),
    ("en", ["enne"]),
    ("on", ["onne"]),
    ("f", ["ve"]),
)
# Ending of the infinitive -> endings of: je, il; the stem of nous; the stem of the simple past; the past participle.
_CONJUGATIONS = (
    ("aître", ("ais", "aît", "aiss", "u", "u")),
    ("indre", ("ins", "int", "ign", "igni", "int")),
    ("uire", ("uis", "uit", "uis", "uisi", "uit")),
    ("mettre", ("mets", "met", "mett", "mi", "mis")),
    ("prendre", ("prends", "prend", "pren", "pri", "pris")),
    ("ndre", ("nds", "nd", "nd", "ndi", "ndu")),
    ("rdre", ("rds", "rd", "rd", "rdi", "rdu")),
    ("battre", ("bats", "bat", "batt", "batti", "battu")),
    ("vrir", ("vre", "vre", "vr", "vri", "vert")),
    ("aillir", ("aille", "aillit", "aill", "ailli", "ailli")),
    ("enir", ("iens", "ient", "en", "in", "enu")),
    ("courir", ("cours", "court", "cour", "couru", "couru")),
    ("oir", None),
    ("ir", ("is", "it", "iss", "i", "i")),
)


def inflected_forms(lemma: str, part_of_speech: str) -> Iterator[tuple[str, Tags]]:
    """Yield the forms of a noun (`n`), adjective (`adj`) or verb (`v`), less the rarest tenses."""
    if part_of_speech == "n":
        yield from ((plural, PLURAL) for plural in _plurals(lemma) if plural != lemma)
    elif part_of_speech == "adj":
        yield from ((form, AS_LISTED) for form in _agreements(lemma) if form != lemma)
    elif part_of_speech == "v":
        yield from _first_conjugation(lemma) if lemma.endswith("er") else _other_conjugations(lemma)


def _plurals(word: str) -> list[str]:
    if word.endswith(("s", "x", "z")):
        return [word]
    if word.endswith(("au", "eu")):
        return [word + "x"]
    return [word[:-1] + "ux"] if word.endswith("al") else [word + "s"]


def _agreements(word: str) -> list[str]:
    feminines = next(
        ([word.removesuffix(ending) + new for new in news] for ending, news in _FEMININES if word.endswith(ending)),
        [word + "e"],
    )
    return list(dict.fromkeys([word, *_plurals(word), *feminines, *(form + "s" for form in feminines)]))


def _first_conjugation(verb: str) -> Iterator[tuple[str, Tags]]:
    stem = verb[:-2]
    soft = re.sub("c$", "ç", re.sub("g$", "ge", stem))
    for stressed in _stressed_stems(stem):
        yield stressed + "e", _PRESENT
        yield from ((stressed + ending, _PLAIN) for ending in ("es", "ent"))
        # The future keeps an acute accent: il cède, il cédera.
        yield from _future((stem if re.search("é[^aeiouéè]+$", stem) else stressed) + "er")
    yield from _on_plural_stem(stem, soft)
    yield from ((form, _PAST) for form in (soft + "a", stem + "èrent"))
    yield from ((form, _PARTICIPLE) for form in _agreements(stem + "é"))


def _stressed_stems(stem: str) -> list[str]:
    """The stems before a mute e: il mène, il appelle, il ploie."""
    if stem.endswith("y"):
        return [stem[:-1] + "i", stem] if stem.endswith("ay") else [stem[:-1] + "i"]
    opened = re.sub("[eé](?=(?:[bcdgjlmnprstv]|ch|gn|[bcdgtv][rl]|[gq]u)$)", "è", stem)
    return [opened, stem + stem[-1]] if stem.endswith(("el", "et")) else [opened]


def _other_conjugations(verb: str) -> Iterator[tuple[str, Tags]]:
    ending, parts = next((pattern for pattern in _CONJUGATIONS if verb.endswith(pattern[0])), ("", None))
    if parts is None:
        return
    first, third, stem, past, participle = (verb.removesuffix(ending) + part for part in parts)
    irregular_stems = ending == "enir"
    yield first, _PLAIN
    yield third, _PRESENT
    yield (third[:-1] + "nent" if irregular_stems else stem + "ent"), _PLAIN
    yield from _future(third[:-1] + "dr" if irregular_stems else verb.removesuffix("e"))
    yield from _on_plural_stem(stem, stem)
    yield from ((past + person, _PAST) for person in ("t", "rent"))
    yield from ((form, _PARTICIPLE) for form in _agreements(participle))


def _on_plural_stem(stem: str, before_a_or_o: str) -> Iterator[tuple[str, Tags]]:
    yield from ((form, _PLAIN) for form in (before_a_or_o + "ons", stem + "ez"))
    # Editions of the classics keep the old spelling of the imperfect: il laissoit.
    yield from ((before_a_or_o + ending, _PAST) for ending in ("ais", "ait", "aient", "oit", "oient"))
    yield before_a_or_o + "ant", _GERUND


def _future(stem: str) -> Iterator[tuple[str, Tags]]:
    return ((stem + ending, _PLAIN) for ending in ("ai", "as", "a", "ont", "ait"))
