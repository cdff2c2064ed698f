"""A translation as text for people: the verse alone, or beside its French."""

from collections.abc import Iterable, Iterator

from rimeur.poem import Poem, Stanza

_GUTTER = 4


def stanza_texts(stanzas: Iterable[Stanza], french: Poem | None = None) -> Iterator[str]:
    """Each stanza with its alternatives indented below their lines; beside `french` if it is given."""
    width = max(len(line.text) for line in french.lines) + _GUTTER if french else 0
    for stanza in stanzas:
        rows = []
        for line in stanza.lines:
            rows.append((line.source or "").ljust(width)[:width] + line.text)
            rows += [f"{'':{width}}    or: {other.text}" for other in line.alternatives]
        for rhyme in stanza.other_rhymes:
            rows.append(f"{'':{width}}    or, for lines {', '.join(map(str, rhyme.numbers))}:")
            rows += [f"{'':{width}}        {line.text}" for line in rhyme.lines]
        yield "\n\n".join(filter(None, [*stanza.headings, "\n".join(rows)]))
