"""A poem's form: a metre and a rhyme group for each line, given by the user or following the French."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

from rimeur.fsa.meter import Meter, exact_meter, named_meter, parse_meters
from rimeur.fsa.named_forms import find_form
from rimeur.fsa.scheme import Groups, numbered, scheme_groups
from rimeur.poem import Poem
from rimeur.rhyme.french_rhyme import rhyme_groups
from rimeur.rhyme.french_syllables import line_lengths

_LONGEST_FOLLOWED_RHYME = 16


@dataclass(frozen=True)
class Form:
    meters: list[Meter | None]
    """None leaves a line free."""
    groups: Groups
    slant: bool = False

    @classmethod
    def free(cls, lines: int) -> "Form":
        return cls([None] * lines, [None] * lines)


def choose_form(
    french: Poem,
    meter: str | None = None,
    rhyme: str | None = None,
    form: str | None = None,
    slant: bool = False,
    sing: bool = False,
) -> Form:
    """`meter` and `rhyme` override the named `form`; whatever is still not given follows the French."""
    lengths = [len(stanza.lines) for stanza in french.stanzas]
    groups = None if rhyme is None else scheme_groups(rhyme, lengths)
    if form is not None:
        named = find_form(form)
        meter = named.meter if meter is None else meter
        groups = named.groups(lengths) if groups is None else groups
    meters = following_meters(french, sing) if meter is None else parse_meters(meter)
    return Form(list(islice(cycle(meters), sum(lengths))), groups or _following_groups(french), slant or sing)


def following_meters(french: Poem, sing: bool = False) -> list[Meter]:
    """Iambic lines that hold as much as the French; or, to be sung, its very syllables, ending on a beat as it does."""
    lengths = line_lengths([line.text for line in french.lines])
    meters = {n: exact_meter(("01" * n)[-n:] or "1") if sing else named_meter("iambic", _feet(n)) for n in set(lengths)}
    return [meters[length] for length in lengths]


def _feet(french_syllables: int) -> int:
    for feet, most in enumerate((2, 4, 6, 9, 13), 1):
        if french_syllables <= most:
            return feet
    return round(french_syllables * 5 / 12)  # As an alexandrine is to a pentameter.


def _following_groups(french: Poem) -> Groups:
    """The French groups. English has few words on any one sound, so a very long run is cut evenly."""
    groups = rhyme_groups([[line.text for line in stanza.lines] for stanza in french.stanzas])
    sizes = Counter(groups)
    seen: Counter[int | None] = Counter()
    keys = []
    for group in groups:
        parts = -(-sizes[group] // _LONGEST_FOLLOWED_RHYME)
        keys.append(None if group is None else (group, seen[group] * parts // sizes[group]))
        seen[group] += 1
    return numbered(keys)
