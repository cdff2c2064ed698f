"""Which English words rhyme: classes to group by, and the pairs within a class that still make no rhyme."""

from functools import lru_cache

from rimeur.rhyme.english_dictionary import look_up
from rimeur.rhyme.phones import Pronunciation, is_vowel, spelling_of, stresses, without_stress

_Sounds = tuple[str, ...]

_CONSONANT_FAMILIES = {
    consonant: family.split()[0]
    for family in ("N M NG", "T D P B K G", "F V TH DH", "S Z SH ZH", "CH JH")
    for consonant in family.split()
}
_VOWEL_FAMILIES = {"AO": "AA", "UH": "UW"}
_VOWEL_FAMILIES_BEFORE_R = {"IY": "IH", "EY": "EH", "AE": "EH", "UH": "AO", "UW": "AO", "OW": "AO"}
_REDUCED_VOWELS = ("AH", "IH", "EH", "UH")
_ONSET_CLUSTERS = frozenset(
    (first, second)
    for second, firsts in {
        "L": "P B K G F S",
        "R": "P B T D K G F TH SH",
        "W": "T D K G S TH HH",
        "Y": "P B K G F V M HH",
        **dict.fromkeys(("P", "T", "K", "F", "M", "N"), "S"),
    }.items()
    for first in firsts.split()
)
# Said otherwise in a compound than on their own, so the dictionary cannot vouch for them.
_PREFIXES = frozenset(("an", "dis", "ex", "mis", "trans", "un", "up"))


def rhyme_class(pronunciation: Pronunciation, slant: bool = False) -> str:
    """A key that rhyming words share: the phones from the last stressed vowel on.

    The slant key is coarser. Like sounds are merged (time, mine), a consonant that trails another is
    ignored (mine, kind), and a last syllable that can be promoted to a beat is the rhyming one (me, eternity).
    """
    ending = pronunciation[_rhyming_vowel(pronunciation, slant) :]
    return " ".join(_blurred(ending) if slant else without_stress(ending))


def rhyming_syllables(pronunciation: Pronunciation, slant: bool = False) -> int:
    """How many syllables from the end the rhyme class spans."""
    return len(stresses(pronunciation[_rhyming_vowel(pronunciation, slant) :]))


def clash(word_a: str, pronunciation_a: Pronunciation, word_b: str, pronunciation_b: Pronunciation) -> bool:
    """Whether two words of one class, strict or slant, only repeat a sound.

    So do a word and itself, a homophone, its own compound, or any word with the same consonants before
    the rhyming vowel (light, delight).
    """
    spelling_a, class_a, strict_onsets_a, slant_onsets_a = _rhyme_profile(word_a, pronunciation_a)
    spelling_b, class_b, strict_onsets_b, slant_onsets_b = _rhyme_profile(word_b, pronunciation_b)
    if spelling_a == spelling_b:
        return True
    if class_a == class_b:
        return not strict_onsets_a.isdisjoint(strict_onsets_b)
    return not slant_onsets_a.isdisjoint(slant_onsets_b)


def _rhyming_vowel(pronunciation: Pronunciation, slant: bool) -> int:
    """The index of the phone where the rhyme starts."""
    vowels = [index for index, phone in enumerate(pronunciation) if is_vowel(phone)]
    stressed = next((index for index in reversed(vowels) if pronunciation[index][-1] != "0"), vowels[-1])
    can_promote_last = len(vowels) > 2 and stressed < vowels[-2]
    return vowels[-1] if slant and can_promote_last else stressed


def _blurred(ending: Pronunciation) -> list[str]:
    vowel, *rest = without_stress(ending)
    if ending[0] in ("AH0", "IH0") and rest in (["S"], ["S", "T"], ["N", "S"], ["N", "T"], ["N", "T", "S"]):
        vowel = "EH"  # Under a beat, happiness chimes with bless and innocent with went.
    families = _VOWEL_FAMILIES_BEFORE_R if rest[:1] == ["R"] else _VOWEL_FAMILIES
    for trailing in (("S", "Z"), ("T", "D")):
        if len(rest) > 1 and rest[-1] in trailing and not is_vowel(ending[len(rest) - 1]) and rest[-2] != "R":
            rest.pop()
    return [
        families.get(vowel, vowel),
        *("AH" if sound in _REDUCED_VOWELS else _CONSONANT_FAMILIES.get(sound, sound) for sound in rest),
    ]


@lru_cache(maxsize=1 << 16)
def _rhyme_profile(word: str, pronunciation: Pronunciation) -> tuple[str, str, set[_Sounds], set[_Sounds]]:
    spelling = spelling_of(word)
    strict, slant = (_onsets(spelling, pronunciation, _rhyming_vowel(pronunciation, near)) for near in (False, True))
    return spelling, rhyme_class(pronunciation), strict, slant


def _onsets(spelling: str, pronunciation: Pronunciation, vowel: int) -> set[_Sounds]:
    """The consonants that open the rhyming syllable, as it is spoken and as a compound divides (up-right)."""
    cluster = vowel
    while cluster and not is_vowel(pronunciation[cluster - 1]):
        cluster -= 1
    if not cluster:
        return {_merged(pronunciation[:vowel])}
    if cluster == vowel:
        spoken: _Sounds = ("R",) if pronunciation[vowel - 1].startswith("ER") else ()  # arise, rise
    else:
        spoken = _longest_onset(_merged(pronunciation[cluster:vowel]))
    joins = (join for join in _compound_joins(spelling, pronunciation) if cluster <= join <= vowel)
    return {spoken, *(_merged(pronunciation[join:vowel]) for join in joins)}


def _merged(consonants: _Sounds) -> _Sounds:
    """Ignore what only some accents say, or whine would rhyme with wine and new with knew."""
    if consonants[-2:] == ("HH", "W"):
        return (*consonants[:-2], "W")
    if consonants[-1:] == ("Y",) and consonants[-2:-1] in (("N",), ("D",), ("T",), ("S",), ("Z",), ("L",), ("TH",)):
        return consonants[:-1]
    return consonants


def _longest_onset(consonants: _Sounds) -> _Sounds:
    """As many of the last consonants as could begin an English word."""
    start = len(consonants) - 1
    while start and consonants[start - 1 : start + 1] in _ONSET_CLUSTERS:
        start -= 1
    return consonants[start:]


def _compound_joins(spelling: str, pronunciation: Pronunciation) -> set[int]:
    """Where, in phones, a whole word follows another word or a prefix: with-out, but not dep-art."""
    sounds = without_stress(pronunciation)
    joins = set()
    for cut in range(2, len(spelling) - 1):
        head = spelling[:cut].rstrip("-")
        for tail in map(without_stress, look_up(spelling[cut:])):
            join = len(sounds) - len(tail)
            if sounds[join:] == tail and (head in _PREFIXES or sounds[:join] in map(without_stress, look_up(head))):
                joins.add(join)
    return joins
