"""`rimeur align`"""

import argparse
import sys
from pathlib import Path
from typing import Any

from rimeur.errors import RimeurError


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "align",
        help="build, convert or score a t-table",
        description="Build a t-table from parallel text, convert one from GIZA++ or Moses, or score one.",
    )
    parser.add_argument("corpora", nargs="*", type=Path, metavar="CORPUS", help="french<TAB>english, gzipped or not")
    parser.add_argument("--dictionary", type=Path, metavar="FILE", help="lemma<TAB>gloss<TAB>part of speech")
    parser.add_argument(
        "--table",
        type=Path,
        metavar="FILE",
        help="without CORPUS, the table to read: *.npz, *.t3.final, *.actual.ti.final, lex.f2e or lex.e2f"
        " (default: the shipped one)",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.npz", help="where to save the table")
    parser.add_argument("--force", action="store_true", help="replace the output if it exists")
    parser.add_argument("--gold", type=Path, metavar="FILE", help="report alignment error rate on these gold links")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from rimeur.api.align import build_table, check_output, require_extra, score_table
    from rimeur.evaluation.alignment import read_gold
    from rimeur.nmt.ttable import TTable

    _check_choices(arguments)
    if arguments.output:
        check_output(arguments.output, overwrite=arguments.force)
    gold = read_gold(arguments.gold) if arguments.gold else []
    if gold:
        require_extra()
    if arguments.corpora and sys.stderr.isatty():
        print("Aligning; a large corpus takes minutes.", file=sys.stderr)
    table = build_table(arguments.corpora, arguments.dictionary) if arguments.corpora else TTable.load(arguments.table)
    if arguments.output:
        table.save(arguments.output)
        print(f"{arguments.output}: {table.entries:,} translations of {table.translated_words:,} French words")
    if gold:
        print(score_table(table, gold))


def _check_choices(arguments: argparse.Namespace) -> None:
    if arguments.corpora and arguments.table:
        raise RimeurError("give parallel text or --table, not both")
    if arguments.dictionary and not arguments.corpora:
        raise RimeurError("--dictionary goes with parallel text")
    if arguments.corpora and not arguments.output:
        raise RimeurError("name the table to build with --output")
    if not (arguments.gold or (arguments.output and (arguments.corpora or arguments.table))):
        raise RimeurError("give parallel text or --table with --output, or --gold to score a table")
