"""`rimeur evaluate`."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from rimeur.errors import RimeurError

_NOT_IN_TABLE = ("reference", "meter", "rhyme", "variant", "perplexity")


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "evaluate",
        help="score translations and new poems: form kept, chrF, BLEU and perplexity",
        description="Score translations and new poems. English form is checked against CMUdict, with strict rhyme, "
        "and a SongCi against the cipai that it names.",
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="JSON records or plain text, scored as one")
    add("--reference", nargs="+", type=Path, default=[], metavar="FILE", help="for chrF and BLEU")
    add("--meter", "--metre", help="the metre to check (default: the one a JSON record states)")
    add("--rhyme", metavar="SCHEME", help="the rhyme scheme to check (default: likewise)")
    add("--variant", type=int, metavar="N", help="the cipai's pattern to check (default: the one that fits best)")
    add("--perplexity", action="store_true", help="add GPT-2 perplexity; downloads GPT-2 once")
    add(
        "--whole-poems",
        action="store_true",
        help="take perplexity over poems, not stanzas, and let two blank lines part the poems of plain text",
    )
    add(
        "--paper",
        type=Path,
        metavar="TEST_FILE",
        help="print PoetryDiffusion's table instead: a row for each FILE, whose poems were written --like these "
        "human ones; downloads a BERT once",
    )
    add("--format", choices=("text", "json"), default="text")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    record, text = _table(arguments) if arguments.paper else _scores(arguments)
    print(json.dumps(record, ensure_ascii=False, indent=2) if arguments.format == "json" else text)


def _scores(arguments: argparse.Namespace) -> tuple[object, str]:
    from rimeur.api.evaluate import evaluate
    from rimeur.evaluation.poem_sets import read_poem_set

    poems, references = (
        [poem for path in paths for poem in read_poem_set(path, parted=arguments.whole_poems)]
        for paths in (arguments.files, arguments.reference)
    )
    options = {name: getattr(arguments, name) for name in ("meter", "rhyme", "variant", "whole_poems")}
    result = evaluate(poems, references, fluency=arguments.perplexity, **options)
    if not (rows := list(result.summary())):
        raise RimeurError("nothing to score: give --reference, --meter, --rhyme or --perplexity")
    return {name: value for name, value in asdict(result).items() if value is not None}, "\n".join(rows)


def _table(arguments: argparse.Namespace) -> tuple[object, str]:
    from rimeur.api.evaluate import evaluate_as_paper

    if given := [name for name in _NOT_IN_TABLE if getattr(arguments, name)]:
        raise RimeurError(f"the paper's table has its own settings: leave out --paper or --{given[0]}")
    table = evaluate_as_paper(arguments.files, arguments.paper)
    return asdict(table), str(table)
