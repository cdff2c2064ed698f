"""How English words sound: CMUdict where it has the word, and otherwise a reading built or guessed offline."""

from functools import lru_cache

from rimeur.rhyme.english_dictionary import cmudict_variants, look_up
from rimeur.rhyme.phones import Pronunciation, spelling_of, stresses

__all__ = ["Pronunciation", "in_dictionary", "pronunciations", "stresses", "syllable_count"]


@lru_cache(maxsize=1 << 17)
def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """Every way to say the word, commonest first. Empty only if it has no Latin letter."""
    spelling = spelling_of(word)
    return look_up(spelling) or _guess(spelling)


def in_dictionary(word: str) -> bool:
    """Whether CMUdict lists this very spelling, whatever its case and style of apostrophe."""
    return bool(cmudict_variants(spelling_of(word)))


def syllable_count(word: str) -> int:
    """Syllables in the commonest reading; 0 for punctuation and 1 for a string of digits."""
    variants = pronunciations(word)
    return len(stresses(variants[0])) if variants else int(word.isdigit())


def _guess(spelling: str) -> tuple[Pronunciation, ...]:
    # Imported here so that a poem of dictionary words pays nothing for the guesser.
    from rimeur.rhyme.english_guesser import Guesser

    return Guesser(look_up, _sound_out).guess(spelling)


def _sound_out(letters: str) -> Pronunciation:
    from rimeur.rhyme.english_letters import shipped_model

    return shipped_model().read(letters)
