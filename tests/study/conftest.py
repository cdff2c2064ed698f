import pytest

from rimeur.poem import Line, Poem, Stanza


@pytest.fixture
def translation():
    """Makes a poem whose stanza n reads "<word> n" and translates "vers n"."""

    def make(word, stanzas, french="vers {}"):
        lines = (Line(f"{word} {n}", source=french and french.format(n)) for n in range(stanzas))
        return [Poem(tuple(Stanza((line,)) for line in lines))]

    return make
