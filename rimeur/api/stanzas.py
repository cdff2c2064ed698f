"""From what the search found to the shared record."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rimeur.api.plan import Plan
from rimeur.fsa.form import following_meters
from rimeur.fsa.scheme import scheme_letters
from rimeur.nmt.composer import Composed
from rimeur.nmt.jobs import Candidate
from rimeur.nmt.printing import printed
from rimeur.nmt.source import Source
from rimeur.nmt.support import Supporter
from rimeur.poem import Line, OtherRhyme, Stanza


class StanzaMaker:
    def __init__(self, plan: Plan, sources: list[Source], supporter: Supporter, capitals: dict[str, str]) -> None:
        self._plan, self._sources, self._supporter = plan, sources, supporter
        self._capitals = ChainMap(dict(plan.capitals), capitals)
        self._natural = following_meters(plan.french) if plan.options.meter or plan.options.form else None

    def stanzas(self, composed: Iterator[Composed]) -> Iterator[Stanza]:
        plan = self._plan
        # A group's other rhymes need its lines in later stanzas, so with alternatives nothing comes early.
        whole = list(composed) if plan.wishes.alternatives else []
        lines = enumerate(whole or composed)
        letters = scheme_letters(plan.form.groups)
        start = 0
        for stanza in plan.french.stanzas:
            end = start + len(stanza.lines)
            yield Stanza(
                tuple(self._line(number, line) for number, line in islice(lines, end - start)),
                None if plan.options.plain else letters[start:end] or None,
                stanza.headings,
                other_rhymes=tuple(
                    other for number in range(start, end) for other in self._other_rhymes(number, whole)
                ),
            )
            start = end

    def _line(self, number: int, composed: Composed) -> Line:
        meter = composed.job.meter
        if composed.candidate is None:
            from rimeur.api.scan import scan_line

            kept = scan_line(composed.job.wishes.kept or "", meter.name if meter else None)
            return replace(kept, text=composed.job.wishes.kept or "", source=self._sources[number].text)
        alternatives = tuple(self._version(number, composed, other) for other in composed.alternatives.versions)
        return replace(self._version(number, composed, composed.candidate), alternatives=alternatives)

    def _other_rhymes(self, number: int, whole: Sequence[Composed]) -> Iterator[OtherRhyme]:
        numbers = whole[number].alternatives.group if whole else ()
        if numbers[:1] == (number,):
            for versions in zip(*(whole[n].alternatives.other_rhymes for n in numbers), strict=True):
                lines = (self._version(n, whole[n], v) for n, v in zip(numbers, versions, strict=True))
                yield OtherRhyme(tuple(n + 1 for n in numbers), tuple(lines))

    def _version(self, number: int, composed: Composed, candidate: Candidate) -> Line:
        job, source = composed.job, self._sources[number]
        text = printed(candidate.words, source, job.support, self._capitals)
        if job.meter is None:
            return Line(text, source.text)
        too_short = self._natural is not None and job.meter.syllables < self._natural[number].syllables
        lost = self._supporter.lost(job.source, job.support, candidate.words) if too_short else ()
        return Line(text, source.text, candidate.stress, job.meter.name, lost)
