import io
import textwrap
import unicodedata

import pytest

from rimeur.errors import RimeurError
from rimeur.reading import MAX_BYTES, MAX_LINE_CHARACTERS, MAX_LINES, parse_poem, read_text, require_french_verse

FIRST = [
    "Souvent, pour s’amuser, les hommes d’équipage",
    "Prennent des albatros, vastes oiseaux des mers,",
    "Qui suivent, indolents compagnons de voyage,",
    "Le navire glissant sur les gouffres amers.",
]
SECOND = [
    "À peine les ont-ils déposés sur les planches,",
    "Que ces rois de l’azur, maladroits et honteux,",
    "Laissent piteusement leurs grandes ailes blanches",
    "Comme des avirons traîner à côté d’eux !",
]
ABOVE, BELOW = "\n".join(FIRST), "\n".join(SECOND)
POEM = f"{ABOVE}\n\n{BELOW}\n"
PROSE = (
    "Le train entra en gare avec une heure de retard, et personne sur le quai ne parut s'en étonner. Une femme "
    "descendit la première, posa sa valise contre un pilier et chercha des yeux quelqu'un qui n'était pas venu. "
    "Elle attendit que la foule se fût écoulée, puis elle demanda au chef de gare le chemin de la mairie, qu'il lui "
    "indiqua d'un geste vague."
)


def verse(text):
    return [[line.text for line in stanza.lines] for stanza in parse_poem(text).stanzas]


def headings(text):
    return [stanza.headings for stanza in parse_poem(text).stanzas]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [POEM, "Été", "« Ô cœur ! »\u00a0…"])
def test_decodes(tmp_path, encoding, text):
    (tmp_path / "poem").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "poem") == text


def test_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(POEM.encode("cp1252"))))
    assert read_text(None) == POEM


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\xef\xbb\xbf \r\n", "empty"), (bytes(range(256)), "binary"), (b"PK\3\4\0\0abc", "binary")],
)
def test_refuses_bad_content(tmp_path, content, cause):
    (tmp_path / "poem").write_bytes(content)
    with pytest.raises(RimeurError, match=f"is {cause}"):
        read_text(tmp_path / "poem")


def test_refuses_missing_files_folders_and_huge_files(tmp_path):
    (tmp_path / "huge").write_bytes(b"a" * (MAX_BYTES + 1))
    for name, cause in [("absent", "cannot read"), (".", "cannot read"), ("huge", "10 MB")]:
        with pytest.raises(RimeurError, match=cause):
            read_text(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        POEM.replace("\n", "\r\n"),
        POEM.replace("\n", "\r"),
        POEM.replace("\n", "\n\n"),
        POEM.replace("\n", "\r\r\n"),
        "\n\n" + POEM.replace("\n\n", "\n \n\t\n\n") + "\n\n",
        textwrap.indent(POEM, "\t  "),
        unicodedata.normalize("NFD", POEM),
        POEM.replace(" !", "\u202f!").replace(", ", ",\u00a0"),
        "\ufeff" + POEM.replace("alba", "al\u00adba\u200b") + "\x1a",
        POEM.replace("Prennent", "\x1b[32mPrennent\x1b[0m"),
    ],
)
def test_saved_forms_give_the_same_verse(text):
    assert verse(text) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "title",
    [
        "L’Albatros",
        "L’ALBATROS.",
        "II",
        "2. L’Albatros",
        "# L’Albatros",
        "Souvent, pour s’amuser, les hommes d’équipage…",
        "La Grenouille qui se veut faire aussi grosse que le Bœuf",
        "L’Albatros\nCharles Baudelaire",
        "Les Fleurs du mal\n\nII\n\nL’Albatros",
    ],
)
def test_title_is_a_heading(title):
    text = f"{title}\n\n{POEM}"
    assert verse(text) == [FIRST, SECOND]
    assert headings(text) == [tuple(filter(None, title.split("\n"))), ()]


@pytest.mark.parametrize("title", ["L’Albatros", "L’ALBATROS"])
@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
def test_title_that_touches_the_verse(title, spacing):
    text = f"{title}\n{POEM}".replace("\n", spacing)
    assert (verse(text), headings(text)) == ([FIRST, SECOND], [(title,), ()])


@pytest.mark.parametrize("label", ["[Refrain]", "(Refrain x2)", "Refrain :", "Couplet 2", "* * *", "II.", "3"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_label_heads_the_stanza_below(label, gap):
    text = gap.join([ABOVE, label, BELOW])
    assert (verse(text), headings(text)) == ([FIRST, SECOND], [(), (label,)])


@pytest.mark.parametrize("last", ["[Refrain]", "Charles Baudelaire", "Paris, mai 1859."])
def test_closing_heading_is_kept(last):
    text = f"{POEM}\n{last}"
    assert (verse(text), headings(text)) == ([FIRST, SECOND, []], [(), (), (last,)])


@pytest.mark.parametrize(
    "stanzas",
    [
        [["Et l’unique cordeau des trompettes marines"]],
        [FIRST, SECOND, FIRST, SECOND[:1], ["Rien"]],
        [FIRST, ["Mais un, entre autres, me troubla."], SECOND],
        [["Entendant des sanglots, je poussai cette porte."], FIRST],
        [["Ce soir,"], FIRST],
        [["Ce soir"], ["le vent se lève sur la mer.", "Les barques rentrent une à une", "et le port s’endort."]],
        [FIRST[:1], FIRST[1:], SECOND],
        [FIRST, ["Adieu, Marie."]],
        [FIRST, ["Adieu Marie"]],
        [FIRST, ["Et nous avions vingt ans en 1914."]],
        [["Ma Jeanne", "Dort"], ["Le vent", "Sort"]],
        [["Maître Corbeau, sur un arbre perché,", "Tenait en son bec un fromage."], FIRST],
        [[line.upper() for line in FIRST], ["ET C’EST TOUT."], [line.upper() for line in SECOND]],
        [["床前明月光，", "疑是地上霜。"], ["举头望明月，", "低头思故乡。"]],
    ],
)
def test_verse_is_not_taken_for_a_heading(stanzas):
    assert verse("\n\n".join(map("\n".join, stanzas))) == stanzas


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("Le Port", [line.lower() for line in FIRST]),
        ("Le Voyage", FIRST),
        ("Un hommage", FIRST),
        (FIRST[2][:-1], FIRST),
    ],
)
def test_title_that_only_seems_to_run_on_or_rhyme(title, lines):
    assert verse(f"{title}\n\n" + "\n".join(lines)) == [lines]


def test_a_book_passes():
    assert len(parse_poem(f"L’Albatros\n\n{POEM}\n" * 1250).lines) == 10_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("[Refrain]\n***", "no line of verse"),
        ("vers\n" + "a" * (MAX_LINE_CHARACTERS + 1), "line 2"),
        ("vers\n" * (MAX_LINES + 1), "100,000 lines"),
    ],
    ids=["empty", "labels", "long line", "many lines"],
)
def test_refuses_what_is_no_poem(text, cause):
    with pytest.raises(RimeurError, match=cause):
        parse_poem(text)


@pytest.mark.parametrize(
    "text",
    [
        POEM,
        POEM.upper(),
        POEM.lower(),
        "Soleil cou coupé",
        "Mignonne, allons voir si la rose\nQui ce matin avoit desclose",
        "j'kiffe grave ton style baby\ny a que toi dans ma life",
    ],
)
def test_accepts_french_verse(text):
    assert require_french_verse(parse_poem(text)) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PROSE, "prose"),
        (textwrap.fill(PROSE, 70), "prose"),
        ("The wind is in the barley\nAnd a lark is on the wing", "French"),
        ("La luna duerme en el río\ny el viento canta por los pinos", "French"),
        ("Der Abend sinkt und ich bin still", "French"),
        ("La sera scende sul mare\ne io non sono più solo", "French"),
        ("床前明月光", "French"),
    ],
)
def test_refuses_prose_and_other_languages(text, cause):
    with pytest.raises(RimeurError, match=cause):
        require_french_verse(parse_poem(text))
