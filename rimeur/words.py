"""Running text to the words and marks that the translator reads and writes.

Quotation marks and brackets are left out: a network that writes one line at a time cannot keep
them balanced, so they are put back from the French when the verse is printed.
"""

import re
import unicodedata

LINE_BREAK = "/"
SENTENCE_ENDS = frozenset(".!?…")
PAUSES = SENTENCE_ENDS | frozenset(",;:—")
MARKS = PAUSES | {"-", LINE_BREAK}
ALWAYS_CAPITALISED = frozenset({"i", "i'm", "i'll", "i've", "i'd", "o", "god", "god's"})

_PLAIN_CHARACTERS = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "`": "'", "œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}
    | {"–": "—", "―": "—", "‐": "-", "‑": "-", "\u00ad": None}
)
_DASH = re.compile(r"--+|(?<!\S)-+|-+(?!\S)")
_LETTERS = r"[^\W\d_]+"
_MARK = r"[.!?…,;:—\-/()]"
_FRENCH = re.compile(rf"(?i:aujourd'hui)|{_LETTERS}(?:'(?= ?[^\W\d_]))?|\d+|{_MARK}")
_CLIPPED = r"(?<!\w)'(?i:tis|twas|twere|twill|twould|twixt|tween|neath|midst|mid|mongst|gainst|em)\b"
_ENGLISH = re.compile(rf"{_CLIPPED}|{_LETTERS}(?:'{_LETTERS})*(?:(?<=s)')?|\d+|{_MARK}")


def plain_characters(text: str) -> str:
    """Give one spelling to what keyboards and typesetters write in several ways."""
    text = unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_PLAIN_CHARACTERS)
    return _DASH.sub("—", re.sub(r"\.(?: ?\.)+", "…", text))


def french_words(text: str) -> list[str]:
    """Split French; an elided word keeps its apostrophe: l', amour."""
    return _tidy_marks(_FRENCH.findall(plain_characters(text)))


def english_words(text: str) -> list[str]:
    """Split English; contractions and possessives stay whole: don't, gaoler's."""
    return _tidy_marks(_ENGLISH.findall(plain_characters(text)))


def capitalised(words: list[str]) -> list[bool]:
    """Which words have a capital that neither their place nor an all-capitals line explains."""
    flags = []
    opens = True
    for word in words:
        flags.append(not opens and word[0].isupper() and not word.isupper())
        opens = word in SENTENCE_ENDS or word in (":", "—", LINE_BREAK)
    return flags


def _tidy_marks(words: list[str]) -> list[str]:
    """Keep one pause where several meet, and none before the first word."""
    kept: list[str] = []
    for word in words:
        word = "," if word in "()" else word
        if word not in PAUSES or (kept and kept[-1] not in MARKS):
            kept.append(word)
        elif kept and kept[-1] == "," and word != "—":
            kept[-1] = word
    return kept
