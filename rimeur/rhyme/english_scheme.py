"""The rhyme scheme of an English poem."""

from collections.abc import Sequence

from rimeur.rhyme.english_likeness import KINDS, rhyme_kind


def rhyme_keys(stanzas: Sequence[Sequence[str]]) -> list[int]:
    """Given each line's last word, a key for each line that those which rhyme share."""
    words = [word for stanza in stanzas for word in stanza]
    keys = list(range(len(words)))
    for index, word in enumerate(words):
        for above in range(index - 1, max(index - 5, -1), -1):
            if word and words[above] and rhyme_kind(word, words[above]) in KINDS[:4]:
                keys[index] = keys[above]
                break
    return keys
