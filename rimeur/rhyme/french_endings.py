"""How a French line ends: its last sounded vowel, what follows it, and whether a mute e closes it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rimeur.rhyme.french_spelling import VOWELS, line_words, spell

_Rules = list[tuple[re.Pattern[str], str]]


@dataclass(frozen=True)
class Ending:
    sound: str
    """Equal for lines that rhyme. It ends in "-e" for a feminine line."""
    licences: frozenset[str]
    """Shared by lines that a poet may rhyme all the same: by eye, by an old pronunciation, or nearly."""
    spelling: str
    """The rhyme as written, with the consonant that leads into it."""

    @property
    def heard(self) -> str:
        """The sound in present-day speech, where the mute e is lost. A feminine vowel, as in "vie", stays apart."""
        return re.sub(r"(?<=[^aiouéèU9])-e$", "", self.sound)


def _rules(*rules: tuple[str, str]) -> _Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


# Whole words, or their ends, that are not said as they are spelt.
_IRREGULAR = _rules(
    (r"(?<=^f)emme", "amme"),
    (r"^eu(?=[est]?s?$|rent$|sse)|^eû", "u"),
    (r"(?<=sieu)rs?$", ""),
    (r"^(m|am|f|enf|hiv|v|ch|h|fi|jupit|lucif|[ée]th|canc|est?h|revolv|sup|wagn|luth)er(?=s?$)", r"\1air"),
    (r"(?<=v)ers$", "airs"),
    (r"^(s|ti|acqui|conqui|requi)ers$", r"\1airs"),
    (r"^(es|est|[cdlmst]es|et)$", "ait"),
    (r"(^[vml]|tranqu|dist|osc|^ach|^sév|^vaudev)ille", r"\1ile"),
    (r"(?<=y)ll", "l"),
    (r"(?<=^f)ils$|(?<=^fus)il|(?<=^out)il|(?<=^gent)il|(?<=^sourc)il", "i"),
    (r"(?<=^cle)f|(?<=^ner)f|(?<=^cer)f|(?<=^estoma)c|(?<=^taba)c", ""),
    (r"(?<=[oa])eufs$", "eux"),
    (r"(?<=auto)mn|(?<=da)mn", "n"),
    (r"(?<=ex)amen|(?<=hym)en", "in"),
    (r"(?<=parf)um", "un"),
    (r"um(?=s?$)", "om"),
)
_NASALS = _rules(
    (r"(?:(?<=[vt]i)(?<!pati)en(?=t$)|(?<=[iéY])en(?=s?$))", "1"),
    (rf"oi[nm](?![{VOWELS}nm])", "w1"),
    (rf"(?:[ae]?[iîï][nm]|e?un|um(?=b))(?![{VOWELS}nm])", "1"),
    (rf"(?:[aâeë]n|[ae]m(?=[bps]|$))(?![{VOWELS}nm])", "2"),
    (rf"o[nm](?![{VOWELS}nm])", "3"),
)
_SILENT_FINALS = _rules(
    (r"(?<=[123])[bcdgpKqt]*[sxz]?$", ""),
    (r"(?<=r)[cdgpt]*[sz]?$", ""),
    (r"e(?:rs?|z|ds?)$", "é"),
    (r"ec?t[sz]?$", "è"),
    (r"(?<=[ao]u)l(?=[dtx])", ""),
    (r"(?:[dgpt]+[sz]?|[sxz])$", ""),
)
_SOUNDS = _rules(
    (r"(?<=[aeiouéê])t(?=ie$)(?<![so]t)(?<!ant)", "ss"),
    (r"(?<=i)ll", "Y"),
    (r"e?au|[ôö]", "o"),
    (r"o?e[uû]", "9"),
    (r"o[iî]", "wa"),
    (r"o[uûù]", "U"),
    (r"[ae][iî]|[èêë]|e(?!$)|é(?=.*[^e]e$)", "è"),
    (r"[àâä]", "a"),
    (r"[îï]", "i"),
    (r"[ûùü]", "u"),
    (r"(?<=[aiouU9èé])s(?=e$)", "z"),
    (r"s?c(?=e$)|ç", "s"),
    (r"g(?=e$)", "j"),
    (r"ph", "f"),
    (r"ch", "S"),
    (r"gn", "N"),
    (r"h", ""),
    (r"c?[Kkq]|c", "k"),
    (r"x", "ks"),
    (r"G", "g"),
    (r"(.)\1", r"\1"),
)
_RHYME = re.compile(r"w?[aeiouéèU9123][^aeiouéèU9123]*$")

# Each rewrites a sound toward one that poets have let it rhyme with.
_LICENCES = [
    _rules((r"^w", "")),
    _rules((r"^wa|^é", "è")),
    _rules((r"^èr$", "é")),
    _rules((r"^w?a", "a"), (r"^U", "o"), (r"^9", "u"), (r"^é", "è"), (r"Y", "l"), (r"N", "n"), (r"z", "s")),
    _rules((r"(?<=.)[sklpbdf](?=[^-rl])", ""), (r"^(w?.)[skfltp]$", r"\1"), (r"^é", "è")),
    _rules((r"^[aè](?=[Njr]|[mn]-)", "è"), (r"^[12]$", "2"), (r"^U(?=v|r)", "9"), (r"^[iè]N", "in")),
]


def line_ending(line: str, accents: bool = True) -> Ending | None:
    """The ending of a line, or None if it has no vowel. Without `accents`, a final e may stand for é."""
    words = line_words(line)
    if words[1:] and words[-1].startswith("-"):
        host = re.sub(r"[stx]+$", "", words[-2].replace("est", "ai"))
        return _word_ending(host + ("sse" if words[-1] == "-ce" else "je"), accents)
    return _word_ending(words[-1].strip("'-"), accents) if words else None


def lines_rhyme(first: str, second: str, licence: bool = False) -> bool:
    """Whether two lines rhyme; with `licence`, old, eye and near rhymes count. Masculine and feminine never do."""
    one, other = line_ending(first), line_ending(second)
    return bool(one and other and (one.licences & other.licences if licence else one.sound == other.sound))


@lru_cache(maxsize=1 << 16)
def _word_ending(word: str, accents: bool) -> Ending | None:
    sound = _sound(_apply(_IRREGULAR, word))
    if sound is None:
        return None
    readings = {sound, _sound(word) or sound}
    if not accents:
        readings.add(_sound(re.sub(r"e(?=e?s?$)", "é", word, count=1)) or sound)
    licences = {f"{index} {_apply(rules, each)}" for index, rules in enumerate(_LICENCES) for each in readings}
    spelt = spell(word)
    start = spelt.vowels[-1][0] if spelt.vowels else 0
    return Ending(sound, frozenset(licences), spelt.letters[max(start - 1, 0) :] + spelt.mute_ending)


def _sound(word: str) -> str | None:
    spelt = spell(word)
    # The -aient of the imperfect counts as masculine.
    feminine = bool(spelt.mute_ending) and not re.search(r"(?:ai|..oi|oy)ent$(?<!voient)(?<!croient)", word)
    sounds = _apply(_NASALS, spelt.letters + "e" * feminine)
    if not feminine and not spelt.mute_ending:
        sounds = _apply(_SILENT_FINALS, sounds)
    if feminine and sounds[-2:-1] in VOWELS:
        sounds = _apply(_SOUNDS, re.sub("e$", "é", sounds[:-1]))
    else:
        sounds = _apply(_SOUNDS, sounds).removesuffix("e" * feminine)
    rhyme = _RHYME.search(sounds)
    return rhyme and rhyme[0] + "-e" * feminine


def _apply(rules: _Rules, text: str) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text
