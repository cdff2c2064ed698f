"""PoetryDiffusion's table of results. Its finer settings are unpublished, so each column states ours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from tabulate import tabulate

from rimeur.errors import RimeurError
from rimeur.evaluation.line_store import ORDER, LineStore
from rimeur.evaluation.perplexity import pseudo_perplexity
from rimeur.evaluation.poem_sets import Words, cipai_name, is_songci, poem_words, songci_text, symbol_lines
from rimeur.evaluation.songci_check import mean_scores, paper_scores
from rimeur.evaluation.verse_check import SONNET_LINES, SONNET_SCHEMES, format_score, sonnet_rhyme_score
from rimeur.poem import Poem
from rimeur.rhyme.chinese import simplified
from rimeur.words import LINE_BREAK

HUMAN = "human"
ENGLISH_JUDGE, CHINESE_JUDGE = "google-bert/bert-base-uncased", "google-bert/bert-base-chinese"
_SONNET_SIGNATURES = {
    "format": f"1 - |lines - {SONNET_LINES}| / {SONNET_LINES}",
    "rhyme": f"pairs that rhyme|schemes:best of {len(SONNET_SCHEMES)}|dictionary:CMUdict|strict:yes",
}
_SONGCI_SIGNATURES = {
    "format": "marks by position|target:test poem",
    "tone": "tones by position|target:test poem|classes:paper",
    "rhyme": "at the target's commonest rhyme|target:test poem|classes:paper",
}


@dataclass(frozen=True)
class Row:
    name: str
    poems: int
    scores: dict[str, float]


@dataclass(frozen=True)
class PaperTable:
    rows: list[Row]
    signatures: dict[str, str]
    """By column, in their order."""

    def __str__(self) -> str:
        cells = [[row.name, row.poems, *(row.scores[column] for column in self.signatures)] for row in self.rows]
        table = tabulate(cells, ["", "poems", *self.signatures], floatfmt=".2f", disable_numparse=[0])
        return "\n".join([table, "", *(f"{column}: {signature}" for column, signature in self.signatures.items())])


def paper_table(systems: Mapping[str, Sequence[Poem]], tests: Sequence[Poem], judge: str | None = None) -> PaperTable:
    """A system's nth poem was written like the nth of `tests`. The human row has as many poems as the longest.

    `judge` is a BERT, by hub name or folder, to use in place of the language's own.
    """
    _check(systems, tests)
    songci, store = is_songci(tests[0]), LineStore(tests)
    judge = judge or (CHINESE_JUDGE if songci else ENGLISH_JUDGE)
    rows = []
    for name, poems in {**systems, HUMAN: tests[: max(map(len, systems.values()))]}.items():
        words = list(map(poem_words, poems))
        fluency = pseudo_perplexity([_judged_text(poem) for poem in poems], judge)
        semantic = {"BLEU": store.bleu(words), "ROUGE": store.rouge(words), "Distinct": fmean(map(distinct, words))}
        metrical = _songci_scores(poems, tests) if songci else _sonnet_scores(words)
        total = overall(list(semantic.values()), fluency.value, list(metrical.values()))
        rows.append(Row(name, len(poems), semantic | {"PPL": fluency.value} | metrical | {"overall": total}))
    token = f"token:{'character' if songci else 'word'}"
    against = f"unit:line|{token}|store:{len(store.lines)} test lines, less the target poem's"
    signatures = {
        "BLEU": f"order:{ORDER}|smooth:exp|brevity:no|{against}",
        "ROUGE": f"ROUGE-L F1 with the nearest line|{against}",
        "Distinct": f"order:1|unit:poem|{token}",
        "PPL": fluency.signature,
        **(_SONGCI_SIGNATURES if songci else _SONNET_SIGNATURES),
        "overall": "mean of a semantic half (BLEU, ROUGE, Distinct, 100 - PPL or else 0) and a metrical half",
    }
    return PaperTable(rows, signatures)


def distinct(poem: Words) -> float:
    words = [word for line in poem for word in line]
    return 100 * len(set(words)) / max(len(words), 1)


def overall(semantic: Sequence[float], perplexity: float, metrical: Sequence[float]) -> float:
    return fmean([fmean([*semantic, max(0, 100 - perplexity)]), fmean(metrical)])


def _sonnet_scores(poems: Sequence[Words]) -> dict[str, float]:
    return {
        "format": fmean(format_score(len(poem)) for poem in poems),
        "rhyme": fmean(sonnet_rhyme_score([" ".join(line) for line in poem]) for poem in poems),
    }


def _songci_scores(poems: Sequence[Poem], tests: Sequence[Poem]) -> dict[str, float]:
    return mean_scores(map(paper_scores, map(songci_text, poems), map(songci_text, tests)))._asdict()


def _judged_text(poem: Poem) -> str:
    """The test sonnets have lost the marks that end their lines, so every English line is given a comma."""
    if is_songci(poem):
        return "".join(symbol.removesuffix(LINE_BREAK) for line in symbol_lines(poem) for symbol in line)
    return ", ".join(" ".join(line[:-1]) for line in symbol_lines(poem)) + "."


def _check(systems: Mapping[str, Sequence[Poem]], tests: Sequence[Poem]) -> None:
    if len(tests) < 2:
        raise RimeurError("the test file must hold several poems, as sonnet_test.txt and ci_test.txt do")
    if not systems:
        raise RimeurError("the table needs poems to set beside the human ones")
    if HUMAN in systems:
        raise RimeurError(f"the row {HUMAN!r} is for the test poems: give the file another name")
    languages = {True: "Chinese", False: "English"}
    wanted = is_songci(tests[0])
    for name, poems in systems.items():
        if not 1 <= len(poems) <= len(tests):
            raise RimeurError(f"{name} has {len(poems)} poems for {len(tests)} test poems: write one like each")
        for number, (poem, test) in enumerate(zip(poems, tests, strict=False), 1):
            if any(poem_words(poem)) and is_songci(poem) != wanted:
                raise RimeurError(f"poem {number} of {name} is not in {languages[wanted]}, as the test poems are")
            ours, theirs = (simplified(cipai_name(each)) if wanted else "" for each in (poem, test))
            if ours and theirs and ours != theirs:
                raise RimeurError(
                    f"poem {number} of {name} is a {ours} and test poem {number} is a {theirs}: "
                    "write one poem like each test poem, in order"
                )
