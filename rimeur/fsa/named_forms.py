"""Forms that name a metre and a rhyme scheme at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rimeur.errors import RimeurError
from rimeur.fsa.scheme import Groups, numbered, scheme_groups


@dataclass(frozen=True)
class NamedForm:
    name: str
    scheme: str
    meter: str = "iambic-pentameter"
    repeats: bool = False

    def groups(self, stanza_lengths: Sequence[int]) -> Groups:
        lines, unit = sum(stanza_lengths), len(self.scheme.replace(" ", ""))
        if lines % unit if self.repeats else lines != unit:
            needed = f"a multiple of {unit}" if self.repeats else unit
            raise RimeurError(f"the form {self.name} needs {needed} lines, and the poem has {lines}")
        return scheme_groups(self.scheme, stanza_lengths)


class _Ballad(NamedForm):
    def groups(self, stanza_lengths: Sequence[int]) -> Groups:
        """Stanzas of four or six lines rhyme on their even lines; any other layout is read as quatrains."""
        if not set(stanza_lengths) <= {4, 6}:
            return super().groups(stanza_lengths)
        return numbered([stanza if line % 2 else None for stanza, n in enumerate(stanza_lengths) for line in range(n)])


class _TerzaRima(NamedForm):
    def groups(self, stanza_lengths: Sequence[int]) -> Groups:
        """A tercet's middle line gives the next its rhyme; one line or a couplet may close the chain."""
        lines = sum(stanza_lengths)
        if lines < 3:
            raise RimeurError(f"the form {self.name} needs at least 3 lines, and the poem has {lines}")
        return numbered([line // 3 + (line % 3 == 1 and line < lines - lines % 3) for line in range(lines)])


_LONG, _SHORT = "anapestic-trimeter", "anapestic-dimeter"
FORMS = {
    form.name: form
    for form in (
        NamedForm("shakespearean", "ABAB CDCD EFEF GG"),
        NamedForm("spenserian", "ABAB BCBC CDCD EE"),
        NamedForm("petrarchan", "ABBA ABBA CDE CDE"),
        NamedForm("italian", "ABBA ABBA CDC CDC"),
        NamedForm("terza-rima-sonnet", "ABA BCB CDC DED EE"),
        NamedForm("french-sonnet", "ABBA ABBA CCD EED"),
        _Ballad("ballad", "xAxA", "iambic-tetrameter,iambic-trimeter", repeats=True),
        NamedForm("heroic-couplets", "AA", repeats=True),
        NamedForm("blank-verse", "x", repeats=True),
        _TerzaRima("terza-rima", "ABA BCB CDC"),
        NamedForm("limerick", "AABBA", ",".join([_LONG, _LONG, _SHORT, _SHORT, _LONG])),
    )
}


def find_form(name: str) -> NamedForm:
    key = re.sub(r"[\s_]+", "-", name.strip().lower())
    for spelling in (key, key.removesuffix("-sonnet"), f"{key}-sonnet", f"{key}s"):
        if spelling in FORMS:
            return FORMS[spelling]
    raise RimeurError(f"unknown form {name[:40]!r}: choose from {', '.join(FORMS)}")
