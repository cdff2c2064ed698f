"""What French spelling says about a word's vowels: where they are, and which are mute."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rimeur.rhyme.french_numbers import spell_numbers

VOWELS = "aeiouyàâäéèêëîïôöùûüÿ"
CLITICS = frozenset(["ce", "de", "je", "le", "me", "ne", "que", "se", "te"])

_LONG_WITHOUT_ACCENTS = 150
_PLAIN = str.maketrans({"œ": "oe", "æ": "é", "’": "'", "‘": "'", "ʼ": "'", "´": "'", "`": "'", "&": " et "})
_WORD = re.compile(r"-(?:je|ce)\b(?!')|[^\W\d_]+'?")

# Capitals stand for consonants that are spelt with vowel letters: K qu, G hard gu, J soft ge, Y the glide of "fille".
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"qu(?!re)", "K"),
        (r"(?<=g)(?:uë|üe)", "ûe"),
        (r"(?<!ai)gu(?=[iî])|gu(?=[aeyâéèêo])", "G"),
        (r"(?<=^gai)e(?=té)|(?<=^f)o(?=et)|(?<=^ph)o(?=e)|(?<=^fé)e(?=r)", ""),
        (r"ge(?=[aoâô])", "J"),
        (r"(?<=j)e(?=a)|(?<=s)e(?=oi|oy)|^a(?=o[uû]t)|(?<=^s)a(?=ou|ô)", ""),
        (r"(?<=^[pft])aon", "an"),
        (r"(?<=^[mp])o[eêë](?=l)", "oi"),
        (r"(?<=^pa)y(?=s)|(?<=^dépa)y(?=s)|(?<=^abba)y", "iYi"),
        (r"(?<=[cG])u?e(?=il)|^oe(?=il)", "eu"),
        (r"(?:(?<=[aâe])|(?<=[eo]u))[iy](?:ll|l(?=[sz]?$))", "Y"),
        (r"(?<=[aeou])y(?=e(?:s|nt)?$)", "i"),
        (rf"(?<=[aeou])y(?=[{VOWELS}])", "iY"),
        (rf"(?<=[aeo])ï(?=[{VOWELS}])|^y(?=[aeou])", "Y"),
        (r"[yÿ]", "i"),
    ]
]
_VOWEL = re.compile(rf"eau|oeu|[aeo][iîuûù]|oe(?=d)|ee(?!s?$|nt$)|oo(?=[^pr])|[{VOWELS}]")
_SILENT_INSIDE = re.compile(
    r"(?:(?<=[iué])|(?<=^ass))e(?=ments?$|ries?$|r(?:a|as|ai[st]?|oi[st]|ons|ez|ont|[ao]ient)$)"
)

_SOUNDED_ENT = re.compile(
    r"""(?:
      ^(?:[cdglmrstv]|tal|r[ea]l|opul|ins?ol|viol|somnol|dol|indol|excell|équival|turbul|succul|trucul|pestil|corpul)
    | (?:^|[^i])(?:cont|mécont|pat|lat|compét|pénit|impot|omnipot|intermitt)
    | (?:^ar|^ser|^ré|^ur|^a|dili|indi|indul|négli|intelli|^ur|contin|^tan|^entre)g
    | (?:ard|prud|impud|accid|incid|occid|évid|trid|strid|confid|présid|précéd|chiend|impru?d|rud)
    | (?:^a[cs]c|innoc|déc|réc|adjac|[ei]sc|^vinc|munific)
    | (?:^abs|^pr[ée]s|^cons|^ress|^press|^assent)
    | (?:^sou|^cou|^con|^fer|^au|^a|^é|^para|^contre|^adv?|^engoule)v
    | (?:^serp|^arp|^rep|^torr|^par|appar|transpar|diff[ée]r|concurr|cohér|adhér|^laur|révér)
    | (?:[ée]min|immin|contin|pertin|perman|imman|^pon|éloK|fr[ée]K|cons[ée]K|^onG|^afflu|^conflu)
    | (?:[vt]i|^ori|^cli|sci|expédi|ingrédi|récipi|^émolli)
    | (?:[eéâîû]m|[ae]mm|[^a]im|vraim|gaim|[^a]um|^comm|^mom|^from|^serm|^sarm|tourm|[ag]gm|[ei]gm|[^f]am)
    )ent$""",
    re.VERBOSE,
)
_VERB_DESPITE_ENDING = re.compile(
    r"""(?:
      ^(?:[lr]im|d[ée]cim|[fh]um|s[eè]m|[bp]l?âm|[rt]r?am|env[i]|ch[aâ]ti|^dévi|convi|balbuti|extasi)
    | anim|prim|estim|ab[iî]m|envenim|allum|parfum|[ée]cum|consum|sum|coutum|exhum|plum|clam|entam|affam|diffam|flamm
    )ent$""",
    re.VERBOSE,
)
_ASPIRATE = re.compile(
    r"""h(?:a(?!b[iî]|l[eè][it]n|llu|lté|meç|madr|rmo|nnib)|ou|â|e(?:nn|rs|urt|aum|m$|in|p$)|[ée]r(?:os$|aut|iss|on)
    |êtr|estr|èr|él[aeé](?!s$|n)|i(?:bou|de|ss|ér|c$)|o(?:ch|l[àl]|mard|ng|nn?[it]|qu|r[dsi](?!z)|tt|$|bereau)
    |u(?!m(?:ai|an|bl|eur|i|us|ec)|i[ls]|[iî]tr|is))|onz|oui$|ouat|ya|yo|uhlan""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Word:
    letters: str
    """The word respelt so that every vowel letter is a vowel, less any mute ending."""
    vowels: tuple[tuple[int, int], ...]
    """Where each written vowel of `letters` starts and ends."""
    mute_ending: str
    """One of e, es and ent, or nothing."""


def line_words(line: str) -> list[str]:
    """Lower-case words, with numbers spelt out. An elided word keeps its apostrophe, and -je and -ce their hyphen."""
    text = spell_numbers(unicodedata.normalize("NFC", line))
    return _WORD.findall(text.lower().translate(_PLAIN))


@lru_cache(maxsize=1 << 16)
def spell(word: str) -> Word:
    """Find the vowels and the mute ending of one of `line_words`."""
    letters = word.strip("'-")
    for pattern, replacement in _RESPELLINGS:
        letters = pattern.sub(replacement, letters)
    ending = "e" if word.startswith("-") else _mute_ending(letters)
    letters = _SILENT_INSIDE.sub("", letters).removesuffix(ending)
    return Word(letters, tuple(match.span() for match in _VOWEL.finditer(letters)), ending)


def opens_with_vowel(word: str) -> bool:
    """Whether a mute e is elided before the word: it is before "homme", and not before "haine"."""
    return word[0] in VOWELS + "h" and not _ASPIRATE.match(word)


def trusts_accents(lines: Iterable[str]) -> bool:
    """False for text too long to have no accents by chance: there a final e may stand for é."""
    text = "".join(lines)
    return len(text) < _LONG_WITHOUT_ACCENTS or bool(re.search("(?i)[éèêà]", text))


def _mute_ending(letters: str) -> str:
    match = re.search(rf"[{VOWELS}].*?(e|es|ent)$", letters)
    if not match or (match[1] == "ent" and _SOUNDED_ENT.search(letters) and not _VERB_DESPITE_ENDING.search(letters)):
        return ""
    return match[1]
