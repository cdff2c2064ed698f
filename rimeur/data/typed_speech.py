"""Spoken French as lyricists type it: j'veux, t'es, y a, p'tit."""

import re

from rimeur.data.respelling import IsKnown, cased_like, word_at, word_set, word_table

_SPOKEN = word_table(
    """
    chuis:je_suis chui:je_suis jsuis:je_suis ch'uis:je_suis ch'suis:je_suis ch'ais:je_sais
    ch'sais:je_sais chépa:je_sais_pas jsais:je_sais jveux:je_veux jpeux:je_peux jvais:je_vais jme:je_me jte:je_te
    t'sais:tu_sais tsé:tu_sais ya:y_a yavait:y_avait y':y ptit:petit ptite:petite vlà:voilà v'là:voilà v'la:voilà
    m'sieur:monsieur m'dame:madame m'man:maman p'pa:papa c'te:cette c't':cet d'main:demain d'puis:depuis d'dans:dedans
    d'hors:dehors d'jà:déjà p'têt:peut_-_être p'têt':peut_-_être p'tête:peut_-_être p'têtre:peut_-_être
    vot':votre not':notre aut':autre êt':être quat':quatre pauv':pauvre un':une tout':toute pasque:parce_que
    pasqu':parce_qu' quéque:quelque mam'zelle:mademoiselle mam'selle:mademoiselle
    """
)
_ELIDED = word_set("c' d' j' l' m' n' qu' s' t' jusqu' lorsqu' puisqu' quoiqu'")
_ALWAYS_CLIPPED = word_set("entr' grand' presqu' quelqu' aujourd' prud' ç'")
_OPENS_WITH_CONSONANT = re.compile(r"[bcçdfgjklmnpqrstvwxz]")

_ONLY_TU = re.compile(r"es|as|(?:au|i)ras|étais")
_MAYBE_TU = re.compile(r"\w+(?:ais|[^iéu]es|ras)|entends|attends|oublies|écris|apprends")
_TU_AFTER_EN = re.compile(r"as|avais|auras|es|sais|veux|peux|penses|dis|crois")
_OBJECT_BEFORE = word_set("je j' tu qui ne n' il elle on nous vous ils elles -")
_THERE_IS = word_set("a avait aura aurait")
_OWN_SUBJECT = word_set("il elle on qui n' s' l' m' t' nous vous lui leur les -")
_PARTICIPLE = re.compile(r"(?!été$)\w+é|mis|pris|fait|dit|écrit|vu|lu|cru|perdu|vécu|\w+[^ea]ert")


def expand_speech(words: list[str], is_known: IsKnown) -> list[str]:
    """Put back the letters and subjects that speech drops."""
    words = _fill_apostrophes(words, is_known)
    expanded = []
    for index, word in enumerate(words):
        if word.lower() == "t'" and _stands_for_tu(words, index):
            expanded.append(cased_like(word + words[index + 1], "tu"))
        elif word.lower() == "y" and _lacks_il(words, index):
            expanded += [cased_like(word, "il"), "y"]
        else:
            expanded.append(word)
    return expanded


def _fill_apostrophes(words: list[str], is_known: IsKnown) -> list[str]:
    filled: list[str] = []
    index = 0
    while index < len(words):
        word = words[index]
        standard, used = _standard_form(word.lower(), word_at(words, index + 1), is_known)
        if standard == word.lower():
            filled.append(word)
        else:
            filled += cased_like("".join(words[index : index + 2]), standard).split()
        index += used
    return filled


def _standard_form(word: str, following: str, is_known: IsKnown) -> tuple[str, int]:
    """The standard form of a word, or of it and the next, and how many words that replaces."""
    clipped = word.endswith("'")
    if clipped and following and word + following in _SPOKEN:
        return _SPOKEN[word + following], 2
    if word in _SPOKEN:
        return _SPOKEN[word], 1
    if word == "chais" and following in ("pas", "plus", "même"):
        return "je sais", 1
    if not clipped or word in _ALWAYS_CLIPPED:
        return word, 1
    whole = word[:-1] + "e"
    before_consonant = bool(_OPENS_WITH_CONSONANT.match(following))
    if word in _ELIDED:
        if before_consonant and not following.endswith("'") and not is_known(following) and is_known(whole + following):
            return whole + following, 2
        return (whole if before_consonant else word), 1
    if before_consonant and is_known(whole + following):
        return whole + following, 2
    # A known word before an apostrophe is more likely the end of a quotation.
    return (whole if is_known(whole) and not is_known(word[:-1]) else word), 1


def _stands_for_tu(words: list[str], index: int) -> bool:
    """Tell "t'es là" and "t'aimes ça" from "tu t'es tu" and "je t'aimais"."""
    before, verb, after = (word_at(words, index + offset) for offset in (-1, 1, 2))
    if before in _OBJECT_BEFORE or "-" in (after, word_at(words, index + 3) if verb in ("en", "y") else ""):
        return False
    if verb in ("en", "y"):
        return bool(_TU_AFTER_EN.fullmatch(after))
    # In "je pleurais, et t'aimais" the subject stands further back.
    shares_subject = before in ("et", "ou", ",") and bool(
        {word.lower() for word in words[max(index - 12, 0) : index]} & {"je", "j'", "tu"}
    )
    return bool(_ONLY_TU.fullmatch(verb) or (_MAYBE_TU.fullmatch(verb) and not shares_subject))


def _lacks_il(words: list[str], index: int) -> bool:
    """Tell "y a du vent" from "il y a", "y a-t-il" and "Dieu y a mis"."""
    verb = index + 2 if word_at(words, index + 1) == "en" else index + 1
    after = word_at(words, verb + 1)
    return (
        word_at(words, verb) in _THERE_IS
        and word_at(words, index - 1) not in _OWN_SUBJECT
        and after != "-"
        and not _PARTICIPLE.fullmatch(after)
    )
