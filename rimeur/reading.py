"""Poems as people save them: from a file to a `Poem`."""

import re
import sys
import unicodedata
from contextlib import nullcontext
from pathlib import Path

from charset_normalizer import from_bytes

from rimeur.errors import RimeurError
from rimeur.language import is_french, is_prose
from rimeur.layout import arrange
from rimeur.poem import Poem

MAX_BYTES = 10_000_000
MAX_LINES = 100_000
MAX_LINE_CHARACTERS = 1_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ANY_MESS = 10.0
"""Short verse, thick with accents and marks, looks like noise to the decoder's default threshold."""
_CONTROLS = r"\x00-\x08\x0e-\x1f\x7f-\x9f"
_COLOUR_CODE = r"\x1b\[[\d;]*m"
_INVISIBLE = re.compile(rf"{_COLOUR_CODE}|[{_CONTROLS}\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_MAX_CONTROL_SHARE = 0.05


def read_text(path: Path | None) -> str:
    """The text of a file, or of standard input for None, in UTF-8, UTF-16 or Windows-1252."""
    name = "standard input" if path is None else str(path)
    try:
        with nullcontext(sys.stdin.buffer) if path is None else path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RimeurError(f"cannot read {name}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise RimeurError(f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=_ANY_MESS, preemptive_behaviour=False).best()
    if match is None or _is_binary(text := str(match)):
        raise RimeurError(f"{name} is binary, or not text in UTF-8, UTF-16 or Windows-1252: save it as plain text")
    if not visible(text):
        raise RimeurError(f"{name} is empty")
    return text


def parse_poem(text: str) -> Poem:
    """Split a poem in any language into stanzas, with titles, numbers and labels set apart as headings.

    Headings with no verse below them, such as a closing [Refrain] or a date, make a last stanza that has no lines.
    """
    rows = [visible(row) for row in text.splitlines()]
    if sum(map(bool, rows)) > MAX_LINES:
        raise RimeurError(f"the poem has more than the limit of {MAX_LINES:,} lines")
    for number, row in enumerate(rows, 1):
        if len(row) > MAX_LINE_CHARACTERS:
            raise RimeurError(
                f"line {number} has {len(row):,} characters and the limit is {MAX_LINE_CHARACTERS:,}: "
                "if this is prose, break it into lines of verse"
            )
    poem = arrange(rows)
    if not poem.lines:
        raise RimeurError("the text has no line of verse" if any(rows) else "the poem is empty")
    return poem


def require_french_verse(poem: Poem) -> None:
    """Refuse what is plainly prose, or plainly another language. Doubtful text passes."""
    stanzas = [[line.text for line in stanza.lines] for stanza in poem.stanzas]
    if not is_french(line.text for line in poem.lines):
        raise RimeurError("the text does not seem to be French")
    if is_prose(stanzas):
        raise RimeurError("the text looks like prose: break it into lines of verse, with blank lines between stanzas")


def _is_binary(text: str) -> bool:
    return "\0" in text or len(re.findall(f"[{_CONTROLS}]", text)) > 1 + _MAX_CONTROL_SHARE * len(text)


def visible(text: str) -> str:
    """Composed accents, single plain spaces, and nothing that does not print."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
