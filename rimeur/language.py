"""Whether a text is French, and whether it is verse. Both tests give it the benefit of the doubt."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

_FRENCH_WORDS = frozenset(
    """
    je j' tu elle elles nous vous ils les des du une au aux et est dans sur pour par pas plus qui qu' ce cet cette ces
    mes tes ses ton notre votre nos vos leur leurs moi toi moy toy où ou avec sans sous vers comme mais quand tout tous
    toute toutes rien jamais toujours suis sont était ont fait ça n' t' s' c' d' l' m' mon ai oui bien très chez
    amour coeur cœur nuit jour ciel yeux
    """.split()  # noqa: SIM905
)
_SHARED_WORDS = frozenset("le la de un en il que ne se me te ma ta sa son si y a à on non ni".split())  # noqa: SIM905
"""French, and as common in a neighbouring language."""
_OTHER_LANGUAGES = {
    "English": """the and of to is that with his her you my it was for not but be they we this from have all are at by
        thy thee thou when which their she he your our were what will shall there no so like love i in
        how who him them has had would into upon doth hath can do if its world""",
    "Spanish": "el los del por con una para mi como pero yo más esta este sin cuando muy al lo noche amor corazón",
    "Italian": "che di della nel per è io sono gli più questo questa ed ogni mio mia nella nostra era ch' e",
    "Portuguese": "não uma meu minha em com da eu são",
    "German": "der und ich das ist nicht ein eine mit den dem sich auf zu sie wie im mein mir mich wer",
    "Dutch": "het een van ik niet zijn dat op voor",
    "Latin": "ad cum quae quod sed ut atque nec ab quam sunt mihi tibi quis hic per",
}
_FOREIGN_WORDS = frozenset(" ".join(_OTHER_LANGUAGES.values()).split())
_FOREIGN_LETTER = re.compile(r"[^a-zàâçéèêëîïôùûüÿœæ']")
_WORD = re.compile(r"[^\W\d_]+(?:'(?=\w))?")
_ENGLISH_ENDING = re.compile(r"(?<=\w\w)'(?:s|t|d|ll|ve|re)\b(?!')")
_ENOUGH_WORDS = 20
_MIN_FRENCH_SHARE = 0.05

_LONGEST_VERSE = 160
_NARROWEST_PAGE = 50


def is_french(lines: Iterable[str]) -> bool:
    """Weigh the little words that only French has against those of its neighbours, and against foreign letters."""
    text = " ".join(lines).lower().replace("’", "'")
    words = _WORD.findall(_ENGLISH_ENDING.sub("", text))
    french = sum(word in _FRENCH_WORDS for word in words)
    shared = sum(word in _SHARED_WORDS for word in words)
    foreign = sum(word in _FOREIGN_WORDS or bool(_FOREIGN_LETTER.search(word)) for word in words)
    if foreign > 2 * french and (foreign > 1 or not shared):
        return False
    return len(set(words)) < _ENOUGH_WORDS or french + shared >= _MIN_FRENCH_SHARE * len(words)


def is_prose(stanzas: Sequence[Sequence[str]]) -> bool:
    """Whether most of the text is in paragraphs, each on one long line or wrapped at a margin."""
    lengths = [len(line) for stanza in stanzas for line in stanza]
    if sum(length for length in lengths if length > _LONGEST_VERSE) > sum(lengths) / 2:
        return True
    margin = max(lengths)
    breaks = [pair for stanza in stanzas for pair in pairwise(stanza)]
    # A typesetter breaks a line only when the next word would not fit, and gives that word no capital.
    forced = sum(len(above) + len(below.split()[0]) >= 0.93 * margin for above, below in breaks)
    mid_sentence = sum(below[0].islower() for _, below in breaks)
    unpunctuated = sum(above[-1].isalpha() for above, _ in breaks)
    has_sentences = any(re.search(r"[.,;!?] ", line) for line, _ in breaks)
    return (
        margin >= _NARROWEST_PAGE
        and len(breaks) >= 3
        and has_sentences
        and forced >= 0.9 * len(breaks)
        and min(mid_sentence, unpunctuated) > 0.6 * len(breaks)
    )
