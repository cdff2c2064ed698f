"""The accents that capitals and plain keyboards leave out."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from rimeur.data.respelling import LONGEST_WORD, IsKnown, cased_like, word_at, word_set, word_table
from rimeur.words import SENTENCE_ENDS, capitalised

_ACCENTED = {"a": "âà", "c": "ç", "e": "éèê", "i": "îï", "o": "ô", "u": "û"}
_MAY_TAKE_ACCENT = re.compile(r"[aiou]|c(?=[aou])|e(?!x|([^e])\1|[aiuy])")
_MOST_ACCENTS = 3
_NO_CIRCUMFLEX = str.maketrans("âêîôû", "aeiou")
_TOO_LONG_FOR_CHANCE = 40
_FEMININE = word_set("la ma ta sa une cette quelle")
_NEVER_PLAIN = word_table("ca:ça etre:être ete:été deja:déjà tres:très apres:après voila:voilà meme:même ame:âme")
_AUXILIARIES = word_set("ai as a avons avez ont avais avait suis es est sommes êtes sont était etait été ete")
# Words that follow the preposition à, and hardly ever the verb a.
_AFTER_PREPOSITION = word_set(
    """
    travers peine qui quoi moi toi lui eux elle elles nous vous présent present force genoux côté cote demi moitié
    chaque cause nouveau quel quelle celui celle ceux celles minuit midi bord gauche droite me te se m' t' s'
    """
)


def restore_accents(words: list[str], is_known: IsKnown) -> list[str]:
    """Accent a word where just one known word fits. In accented text only capitals can be lacking theirs."""
    unaccented = all(word.isascii() or not word[0].isalpha() for word in words)
    lower = [word.lower() for word in words]
    fits = [
        _fit(words, index, is_name, unaccented, is_known)
        if word.isalpha() and len(word) <= LONGEST_WORD
        else lower[index]
        for index, (word, is_name) in enumerate(zip(words, capitalised(words), strict=True))
    ]
    # A short line may have no accents by chance, and then "parfume" and "mats" are rare words, not slips.
    doubtful = [_is_doubtful(words, index, fit) for index, fit in enumerate(fits)]
    proven = len(words) >= _TOO_LONG_FOR_CHANCE or any(
        fit[1:] != word[1:] and not doubt for word, fit, doubt in zip(lower, fits, doubtful, strict=True)
    )
    return [
        word if fit == word.lower() or (doubt and not proven) else cased_like(word, fit)
        for word, fit, doubt in zip(words, fits, doubtful, strict=True)
    ]


def _fit(words: list[str], index: int, is_name: bool, unaccented: bool, is_known: IsKnown) -> str:
    word, lower = words[index], words[index].lower()
    reach = len(word) if unaccented or word.isupper() else int(word[0].isupper())
    if not reach:
        return lower
    if lower == "a":
        return "à" if _is_preposition(words, index, is_known) else lower
    if lower in _NEVER_PLAIN:
        return _NEVER_PLAIN[lower]
    if is_name or is_known(lower):
        reach = int(word[0] == "E")
    fits = list(filter(is_known, _accentings(lower, reach)))
    if word_at(words, index - 1) not in _AUXILIARIES:
        fits = [fit for fit in fits if not _is_participle(fit, is_known)]
    return fits[0] if len(fits) == 1 else lower


def _is_participle(word: str, is_known: IsKnown) -> bool:
    """Without its accent a participle is a present tense, which may be what was meant."""
    match = re.fullmatch("(.+)és?", word)
    return bool(match and any(is_known(match[1] + ending) for ending in ("er", "ait", "ant")))


def _is_doubtful(words: list[str], index: int, fit: str) -> bool:
    """Whether the word as typed could be French: it lacks only an inner circumflex, or a final é."""
    word = words[index].lower()
    if word in _NEVER_PLAIN or word_at(words, index - 1) in (_FEMININE if word.endswith("te") else _AUXILIARIES):
        return False
    return fit[0] + re.sub("é(?=s?$)", "e", fit[1:]).translate(_NO_CIRCUMFLEX) == word


def _is_preposition(words: list[str], index: int, is_known: IsKnown) -> bool:
    """A line may open with the verb, whose subject ended the line before, so "A la" is left as it stands."""
    before, following = word_at(words, index - 1), word_at(words, index + 1)
    if before in ("il", "elle", "on", "y", "qui", "en", "l'", "m'", "t'", "n'") or not following[:1].isalpha():
        return False
    is_infinitive = following.endswith("er") and is_known(following[:-2] + "ait")
    return following in _AFTER_PREPOSITION or is_infinitive or (before in SENTENCE_ENDS and words[index] == "A")


def _accentings(word: str, reach: int) -> Iterator[str]:
    """The word with accents added among its first `reach` letters."""
    places = [match.start() for match in _MAY_TAKE_ACCENT.finditer(word) if match.start() < reach]
    for count in range(1, _MOST_ACCENTS + 1):
        for chosen in combinations(places, count):
            for accents in product(*(_ACCENTED[word[place]] for place in chosen)):
                letters = list(word)
                for place, accent in zip(chosen, accents, strict=True):
                    letters[place] = accent
                yield "".join(letters)
