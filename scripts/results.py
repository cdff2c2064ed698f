"""Measure the translator on the test sets, as docs/results.md reports it.

python scripts/results.py DATA [--model DIR] [--before-tuning DIR] [--only main,fast,careful,biases,paper,news]
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sacrebleu.metrics import BLEU

from rimeur import Line, Options, Poem, Stanza, Translator
from rimeur.api.evaluate import evaluate
from rimeur.api.options import BIASES
from rimeur.api.plan import Plan
from rimeur.data.corpus import read_poem_fields
from rimeur.files import stream_lines
from rimeur.fsa.form import Form
from rimeur.nmt.wishes import Wishes
from rimeur.reading import read_text

_QUATRAIN_CHARACTERS = 150
_DEVELOPMENT_STANZAS = 29
PLAIN = Options(plain=True)
PENTAMETER = Options(meter="iambic-pentameter", rhyme="ABAB")
BALLAD = Options(meter="01010101,010101", rhyme="xAxAxA")


@dataclass(frozen=True)
class TestSet:
    name: str
    french: list[Poem]
    references: list[Poem]
    options: Options


def poem(stanzas: list[list[str]]) -> Poem:
    return Poem(tuple(Stanza(tuple(map(Line, stanza))) for stanza in stanzas))


def test_sets(verse: Path) -> Iterator[TestSet]:
    poems, songs = (list(read_poem_fields(verse / f"{n}-test.jsonl", "stanzas", "literal")) for n in ("verse", "songs"))
    stanzas = (pair for french, english in poems for pair in zip(french, english, strict=True))
    quatrains = [[[f], [e]] for f, e in stanzas if len(f) == 4 and sum(map(len, f)) >= _QUATRAIN_CHARACTERS]
    whole = (read_text(verse / f"reading-gaol.{side}.txt").strip().split("\n\n") for side in ("fr", "en"))
    ballad = [[[stanza.split("\n") for stanza in side[_DEVELOPMENT_STANZAS:]] for side in whole]]
    for name, pairs, options in (
        (f"verse-test's {len(quatrains)} quatrains, pentameter ABAB", quatrains, PENTAMETER),
        ("ballad, last 80 stanzas, in form", ballad, BALLAD),
        ("verse-test, plain", poems, PLAIN),
        ("verse-test, no options", poems, Options()),
        ("songs-test, plain", songs, PLAIN),
    ):
        yield TestSet(name, [poem(french) for french, _ in pairs], [poem(english) for _, english in pairs], options)


def report(label: str, translator: Translator, test: TestSet, bias: str = Options.bias) -> None:
    poems = [translator.translate(french, replace(test.options, bias=bias)) for french in test.french]
    result = evaluate(poems, test.references, fluency=test.options.meter is not None)
    scores = ", ".join(f"{score.name} {score.value:.1f}" for score in result.scores)
    faults = len(result.form.unmetrical) + len(result.form.false_rhymes)
    print(f"{label}{test.name}: {scores}; {faults} faults of form", flush=True)


def news(translator: Translator, path: Path, sentences: int | None) -> None:
    french, english = zip(*[row.split("\t")[:2] for row in stream_lines(path)][:sentences], strict=True)
    # Prose is refused by the command's checks, so the plan is made by hand.
    source = poem([list(french)])
    plan = Plan(source, PLAIN, Form.free(len(french)), Wishes(), {})
    ours = [line.text for stanza in translator.stanzas(plan) for line in stanza.lines]
    bleu = BLEU(lowercase=True)
    score = bleu.corpus_score(ours, [english]).score
    print(f"newstest2014, {len(french)} sentences: BLEU {score:.1f} ({bleu.get_signature()})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--before-tuning", help="the same run's model before its last stage")
    parser.add_argument("--only", default="main,fast,careful,biases,paper,news")
    parser.add_argument("--sentences", type=int, help="score only the first so many of newstest2014")
    arguments = parser.parse_args()
    translator, tests = Translator(arguments.model), list(test_sets(arguments.data / "verse"))
    if "main" in arguments.only:
        for test in tests:
            report("", translator, test)
    for search in ("fast", "careful"):
        if search in arguments.only:
            searching = Translator(arguments.model, search=search)
            for test in tests[:2]:
                report(f"--{search}, ", searching, test)
    if arguments.before_tuning:
        for test in tests[:3]:
            report("before fine-tuning, ", Translator(arguments.before_tuning), test)
    for part, search in (("biases", "default"), ("paper", "paper")):
        if part in arguments.only:
            searching = Translator(arguments.model, search=search)
            for model, bias in zip("ABC", BIASES, strict=True):
                report(f"Model {model}, {search} search, ", searching, tests[0], bias)
    if "news" in arguments.only:
        news(translator, arguments.data / "parallel" / "newstest2014.tsv.gz", arguments.sentences)


if __name__ == "__main__":
    main()
