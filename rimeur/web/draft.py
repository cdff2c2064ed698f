"""The work in progress, as the page sends it with each request."""

from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from pydantic import BaseModel, ConfigDict, Field

from rimeur.api.options import Options
from rimeur.api.plan import Plan, make_plan
from rimeur.errors import RimeurError
from rimeur.poem import Poem
from rimeur.reading import MAX_LINE_CHARACTERS, parse_poem

MOST_LINES = 2_000
_LIKENESS_OF_A_CORRECTED_LINE = 0.8


class Sent(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class Shape(Sent):
    """The form as the user chose it. An empty field follows the French."""

    form: str = ""
    meter: str = ""
    rhyme: str = ""
    slant: bool = False
    sing: bool = False
    plain: bool = False
    """Sets the other fields aside."""

    def options(self) -> Options:
        return Options(plain=True) if self.plain else Options(**self.model_dump(exclude_defaults=True))


class TypedLine(Sent):
    text: str = Field(default="", max_length=MAX_LINE_CHARACTERS)
    locked: bool = False

    @property
    def is_written(self) -> bool:
        return bool(self.text.strip())

    @property
    def is_kept(self) -> bool:
        return self.locked and self.is_written


class DraftLine(TypedLine):
    source: str
    lost: tuple[str, ...] = ()
    require: str = ""
    end: str = ""
    crib: str = ""


class Draft(Sent):
    french: str
    shape: Shape = Shape()
    ban: str = ""
    lines: tuple[DraftLine, ...] = Field(default=(), max_length=MOST_LINES)

    def poem(self) -> Poem:
        """The French, which has one line for each of `lines`."""
        poem = _read(self.french)
        if len(poem.lines) != len(self.lines):
            raise RimeurError(f"the draft has {len(self.lines)} lines and the French has {len(poem.lines)}")
        return poem

    def plan(self, kept: Collection[int], alternatives: int = 0) -> Plan:
        """To translate around the lines numbered in `kept`, from 1."""

        def wished(name: str) -> dict[int, str]:
            words = ((number, getattr(line, name).strip()) for number, line in enumerate(self.lines, 1))
            return {number: text for number, text in words if text and number not in kept}

        options = replace(
            self.shape.options(),
            alternatives=alternatives,
            keep={number: self.lines[number - 1].text for number in kept},
            require=wished("require"),
            end=wished("end"),
            crib=wished("crib"),
            ban=[self.ban],
        )
        return make_plan(self.poem(), options)

    def realigned(self) -> list[DraftLine]:
        """After an edit to the French: a line that stayed, moved or was corrected keeps its English."""
        sources = [line.text for line in _read(self.french).lines]
        spare = list(self.lines)

        def claim(source: str) -> DraftLine | None:
            line = next((line for line in spare if line.source == source), None)
            if line:
                spare.remove(line)
            return line

        def claim_nearest(source: str) -> DraftLine:
            near = get_close_matches(source, [line.source for line in spare], 1, _LIKENESS_OF_A_CORRECTED_LINE)
            line = claim(near[0]) if near else None
            return line.model_copy(update={"source": source}) if line else DraftLine(source=source)

        unchanged = [claim(source) for source in sources]
        return [line or claim_nearest(source) for line, source in zip(unchanged, sources, strict=True)]


@lru_cache(maxsize=4)
def _read(text: str) -> Poem:
    poem = parse_poem(text)
    if len(poem.lines) > MOST_LINES:
        raise RimeurError(f"the workbench takes up to {MOST_LINES:,} lines: give a longer poem to translate-poem")
    return make_plan(poem, Options(plain=True)).french
