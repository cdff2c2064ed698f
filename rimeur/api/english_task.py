"""An English poem to write: its form, what is kept of a draft, and how its symbols are printed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, cycle, islice, pairwise

from rimeur.api.brief import MOST_LINES, Brief
from rimeur.api.english_draft import GAP_MARK, GAP_SYMBOL, EnglishDraft, kept_symbols, read_english_draft
from rimeur.api.scan import scan_line, scan_poem
from rimeur.data.symbols import SymbolLine, Symbols, english_line, is_ending, poem_texts
from rimeur.errors import RimeurError
from rimeur.fsa.canvas import OPEN, canvas_of
from rimeur.fsa.meter import Meter, parse_meters
from rimeur.fsa.named_forms import find_form
from rimeur.fsa.scheme import Groups, numbered, parse_scheme, scheme_groups, scheme_letters
from rimeur.fsa.symbol_sounds import SymbolSounds
from rimeur.fsa.verse_projector import GAP, VerseProjector
from rimeur.nmt.printing import printed_alone
from rimeur.poem import Line, Poem, Stanza
from rimeur.reading import parse_poem
from rimeur.rhyme.english import pronunciations
from rimeur.words import LINE_BREAK, english_words

_USUAL_FORM, _USUAL_METER, _USUAL_REPEATED_LINES = "shakespearean", "iambic-pentameter", 12
_MOST_SYLLABLES = 24


@dataclass(frozen=True)
class EnglishTask:
    meters: list[Meter]
    groups: Groups
    stanza_lengths: list[int]
    slant: bool = False
    draft: EnglishDraft = field(default_factory=EnglishDraft)
    like: list[SymbolLine] | None = None
    language = "english"

    @staticmethod
    def topic_words(topic: str) -> list[str]:
        return [word.lower() for word in english_words(topic) if pronunciations(word.lower())]

    @property
    def own_words(self) -> list[str]:
        return [name for row in self.draft.rows.values() for name in kept_symbols(row) if name != GAP_SYMBOL]

    def projector(self, symbols: Symbols) -> VerseProjector:
        kept = {}
        for number, row in self.draft.rows.items():
            names = kept_symbols(row)
            slots = [GAP if name == GAP_SYMBOL else symbols.encode([name])[0] for name in names]
            kept[number] = [*slots[:-1], OPEN] if GAP in slots and names[-1] == LINE_BREAK else slots
        sounds = SymbolSounds(symbols.names, symbols.writable, symbols.encode(self.own_words), self.slant)
        ends = [end - 1 for end in accumulate(self.stanza_lengths)]
        # A kept line may go on with a sentence from the stanza before.
        return VerseProjector(sounds, self.meters, self.groups, [n for n in ends if n + 1 not in kept], kept)

    def poem(self, lines: Sequence[list[int]], symbols: Symbols, projector: VerseProjector) -> Poem:
        """Without projection, `lines` may stray from the form, even in number."""
        spelled = [[symbols.names[symbol] for symbol in line] for line in lines]
        if len(lines) != len(self.meters):
            return Poem((Stanza(tuple(Line(printed_alone(line)) for line in spelled)),))
        beats = projector.beats(canvas_of(lines, 3))
        records = [self._line(number, *line) for number, line in enumerate(zip(spelled, beats, strict=True))]
        letters = scheme_letters(self.groups)
        bounds = pairwise([0, *accumulate(self.stanza_lengths)])
        return Poem(tuple(Stanza(tuple(records[a:b]), letters[a:b], self._headings(a, b)) for a, b in bounds))

    def _headings(self, start: int, end: int) -> tuple[str, ...]:
        last = len(self.meters) - 1
        return tuple(heading for line, heading in self.draft.headings if start <= min(line, last) < end)

    def _line(self, number: int, names: SymbolLine, beats: str | None) -> Line:
        row, meter = self.draft.rows.get(number, ""), self.meters[number].name
        if row and not GAP_MARK.search(row):
            return replace(scan_line(row, meter), text=row)
        if not (names and is_ending(names[-1])):  # Its last word was then not scanned.
            beats = None
        words = english_words(GAP_MARK.sub(" gap ", row))
        capitals = {word.lower(): word for word in words[1:] if not word.islower()}
        return Line(printed_alone(names, capitals), stress=beats, meter=meter)


def english_tasks(brief: Brief) -> list[EnglishTask]:
    tasks = list(_like(brief)) if brief.like else [_asked(brief)]
    for task in tasks:
        _check_length(len(task.meters))
        if max(meter.syllables for meter in task.meters) > _MOST_SYLLABLES:
            raise RimeurError(f"a new poem's lines may have {_MOST_SYLLABLES} syllables at most")
    return [replace(task, draft=read_english_draft(brief.keep, task.meters)) if brief.keep else task for task in tasks]


def _asked(brief: Brief) -> EnglishTask:
    named = find_form(brief.form or _USUAL_FORM)
    repeats = named.repeats and brief.rhyme is None
    scheme = named.scheme if brief.rhyme is None else brief.rhyme
    parse_scheme(scheme)
    count = _USUAL_REPEATED_LINES if repeats else len("".join(scheme.split()))
    _check_length(count := count if brief.lines is None else brief.lines)
    sizes = [len(part) for part in scheme.split()]
    # Couplets and blank verse run on; other short schemes are stanzas.
    bounds = [0, *(end for end in accumulate(islice(cycle(sizes), count)) if end < count and sum(sizes) > 2), count]
    lengths = [end - start for start, end in pairwise(bounds)]
    groups = named.groups(lengths) if brief.rhyme is None else scheme_groups(scheme, lengths)
    meters = parse_meters(named.meter if brief.meter is None else brief.meter)
    return EnglishTask(list(islice(cycle(meters), count)), groups, lengths, brief.slant)


def _like(brief: Brief) -> Iterator[EnglishTask]:
    for text in poem_texts(brief.like or ""):
        poem = parse_poem(text)
        _check_length(len(poem.lines))
        poem = scan_poem(poem, language="en")
        found = [line.meter or _USUAL_METER for line in poem.lines]
        meters = parse_meters(",".join(found) if brief.meter is None else brief.meter)
        letters = "".join(stanza.scheme or "" for stanza in poem.stanzas)
        yield EnglishTask(
            list(islice(cycle(meters), len(found))),
            numbered([None if letter == "x" else letter for letter in letters]),
            [len(stanza.lines) for stanza in poem.stanzas if stanza.lines],
            brief.slant,
            like=[english_line(line.text) for line in poem.lines],
        )


def _check_length(lines: int) -> None:
    if not 1 <= lines <= MOST_LINES:
        raise RimeurError(f"a new poem may have 1 to {MOST_LINES} lines, not {lines}")
