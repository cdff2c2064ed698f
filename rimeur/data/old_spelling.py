"""French as it was spelt before 1835, and the short forms that poets kept."""

import re

from rimeur.data.respelling import LONGEST_WORD, IsKnown, cased_like, word_at, word_set, word_table
from rimeur.words import capitalised

_OLD_WORDS = word_table(
    """
    encor:encore encores:encore avecque:avec avecques:avec avecq:avec doncque:donc doncques:donc jusques:jusque
    guères:guère naguères:naguère tems:temps printems:printemps longtems:longtemps loix:lois
    moy:moi toy:toi soy:soi luy:lui celuy:celui roy:roi roys:rois loy:loi foy:foi quoy:quoi pourquoy:pourquoi ny:ni
    icy:ici voicy:voici ainsy:ainsi aussy:aussi amy:ami vray:vrai ay:ai suy:suis parmy:parmi aujourd'huy:aujourd'hui
    estre:être estes:êtes esté:été estant:étant estoit:était estois:étais estoient:étaient mesme:même mesmes:mêmes
    nostre:notre vostre:votre tousjours:toujours desja:déjà desjà:déjà tost:tôt plustost:plutôt bientost:bientôt
    teste:tête maistre:maître maistresse:maîtresse fust:fût eust:eût ceste:cette ung:un aultre:autre
    faict:fait nuict:nuit cueur:coeur veu:vu scay:sais sçay:sais sçai:sais scait:sait sçeu:su sceu:su
    enfans:enfants parens:parents amans:amants momens:moments tourmens:tourments sentimens:sentiments
    anglois:anglais angloise:anglaise monnoie:monnaie roide:raide
    """
)
_OLD_STEMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^sç(?=a)", "s"),
        (r"(?<=co)g?nn?o[iy](?=ss)", "nnai"),
        (r"(?<=co)g?nn?o(?:[iy]s|î|i)(?=t)", "nnaî"),
        (r"(?<=co)g?nn?o[iy]s$", "nnais"),
        (r"(?<=par)o(?:is|î|i)(?=t)", "aî"),
        (r"(?<=par)oi(?=ss(?!es?$|i[ea][nlu]))", "ai"),
        (r"(?<=f)oi(?=bl)", "ai"),
    ]
]
_IMPERFECT = re.compile(r"(.+)o[iy](s|t|ent)")
# The stems of words whose -oit, -ois or -oient is still French.
_TRUE_OI = re.compile(
    r"""[bcdflmnprstv]|(?:mal)?adr|(?:en)?dr|d?étr|(?:ac|dé|sur)?cr|(?:re|pré|entre|pour|r?en|con|four|dé|lou)v
    |(?:re|dé|con|a?per)ç|(?:em|dé|ex|re)?pl|r?ass|surs|(?:dé|é)?ch|ben|nor|red|reb|[bt]r|par|ab|octr|flamb|tourn|foudr|ond
    |chat|rouge|côt|nett|tut|larm|poudr|verd|fest|guerr|rud|coud|apit|sould|soud|vouv|charr|cha?m""",
    re.VERBOSE,
)
_FIRST_OR_SECOND_PERSON = word_set("je j' tu")
_DETERMINERS = word_set("le la les l' un une du des au aux ce ces mon ton son mes tes ses nos vos leurs")

# Changes that are right only where they turn an unknown word into a known one.
_LOST_ENDING = re.compile(r"(?<=...[ae]n)s$")
_GUESSES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"y(?![aeiouéè])|(?<=[aou])y(?=es?$|ent$)|(?<![aeiou])y", "i"),
        (r"ez$", "és"),
        (r"(?<!e)z$", "s"),
        (r"es(?=[bcfjlmnpqtv])", "é"),
        (r"es(?=[clmnpqtv])", "ê"),
        (r"as(?=[cmnpt])", "â"),
        (r"os(?=[mnt])", "ô"),
        (r"us(?=[lt])", "û"),
        (r"is(?=[clmnt])", "î"),
        (r"(?<=[ui])s(?=[jt])|(?<=[in])c(?=t)|(?<=[aeo]u)l(?=[cdtx])|(?<=a)d(?=v)|(?<=ou)b(?=[ts])", ""),
        (r"(?<=[eo])ë", "e"),
    ]
]
_MOST_GUESSES = 2


def respell_old_words(words: list[str], is_known: IsKnown) -> list[str]:
    """Apply the rules that are sure, and, in a text where one of them shows its age, those that are only likely."""
    lower = [word.lower() for word in words]
    names = capitalised(words)
    modern = [
        word if names[index] and word_at(words, index - 1) not in _DETERMINERS else _sure(words, index, is_known)
        for index, word in enumerate(lower)
    ]
    # Poets of every age write "encor" and "jusques".
    is_old = any(
        old != new and not new.startswith(("encore", "jusque")) for old, new in zip(lower, modern, strict=True)
    )
    for index, word in enumerate(modern):
        if not names[index] and word.isalpha() and len(word) <= LONGEST_WORD and not is_known(word):
            modern[index] = _guess(word, is_known, is_old)
    return [word if old == new else cased_like(word, new) for word, old, new in zip(words, lower, modern, strict=True)]


def _sure(words: list[str], index: int, is_known: IsKnown) -> str:
    word = words[index].lower()
    if word == "jusques" and word_at(words, index + 1)[:1] in tuple("aàeiou"):
        return "jusqu'"
    if word == "ceste" and word_at(words, index - 1) in _DETERMINERS:
        return word  # The boxer's glove.
    if word in _OLD_WORDS:
        return _OLD_WORDS[word]
    for pattern, replacement in _OLD_STEMS:
        word = pattern.sub(replacement, word)
    match = _IMPERFECT.fullmatch(word)
    if not match or _TRUE_OI.fullmatch(match[1]):
        return word
    modern = f"{match[1]}ai{match[2]}"
    if match[2] == "s":
        # Many nouns end in -ois, so a verb must show its subject.
        near = {word_at(words, index + offset) for offset in (-3, -2, -1)}
        if word_at(words, index + 1) == "-":
            near.add(word_at(words, index + 2))
        is_verb = bool(near & _FIRST_OR_SECOND_PERSON) and is_known(modern)
        return modern if is_verb and not is_known(match[1] + "oise") else word
    return modern if is_known(modern) or (match[2] == "t" and words[index].islower()) or "roient" in word else word


def _guess(word: str, is_known: IsKnown, is_old: bool) -> str:
    if is_known(plural := _LOST_ENDING.sub("ts", word)) and not is_known(word[:-1]):
        return plural
    candidates = [word]
    for _ in range(_MOST_GUESSES if is_old else 0):
        candidates = list(dict.fromkeys(rule.sub(new, each) for each in candidates for rule, new in _GUESSES))
        if known := next(filter(is_known, candidates), None):
            return known
    return word
