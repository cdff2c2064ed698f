"""The arguments of `translate-poem`, and the options that they stand for."""

import argparse
from pathlib import Path

from rimeur import __version__
from rimeur.api.options import BIASES, Options
from rimeur.cli.form_arguments import form_arguments
from rimeur.errors import RimeurError
from rimeur.poem import Poem


def make_parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=program,
        usage="%(prog)s [FILE ...] [options]",
        description="Translate a French poem into English verse. Metre and rhyme follow the French unless given.",
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a French poem (default: standard input)")
    parser.add_argument("--example", action="store_true", help="translate Baudelaire's L'Albatros, which is bundled")
    parser.add_argument("--version", action="version", version=f"rimeur {__version__}")

    add = form_arguments(parser).add_argument
    add("--form-file", type=Path, metavar="FILE", help="a metre and a rhyme letter for each line")
    add("--sing", action="store_true", help="keep each line's sung syllables, with slant rhyme and present-day words")
    add("--plain", action="store_true", help="no metre and no rhyme")

    add = parser.add_argument_group("revising").add_argument
    add("--alternatives", type=int, default=0, metavar="N", help="offer N other versions of each line and rhyme")
    add("--keep", type=Path, metavar="FILE", help="a draft: its lines are kept, and each ? is translated around them")
    add("--require", type=_line_words, action="append", default=[], metavar="LINE:WORDS", help="words a line must hold")
    add("--end", type=_line_words, action="append", default=[], metavar="LINE:WORD", help="the word a line ends on")
    add("--ban", action="append", default=[], metavar="WORDS", help="words that no line may use")

    add = parser.add_argument_group("sources of sense").add_argument
    add("--crib", type=Path, metavar="FILE", help="your own literal English, line for line")
    add("--glossary", type=Path, metavar="FILE", help="fixed choices, one 'french = english' a line")
    add("--bias", choices=BIASES, default=Options.bias, help="the paper's Models A, B and C (default: %(default)s)")
    add("--t-table", type=Path, metavar="FILE", help="a t-table from rimeur align, GIZA++ or Moses")
    add("--model", metavar="NAME_OR_PATH", help="a folder from rimeur train, or a Hugging Face model (Marian, T5)")
    add(
        "--search",
        choices=("default", "fast", "careful", "paper"),
        default="default",
        help="paper: the 2018 paper's slower procedure",
    )
    add("--fast", dest="search", action="store_const", const="fast", help="a narrower search: --search fast")
    add(
        "--careful",
        dest="search",
        action="store_const",
        const="careful",
        help="smoother English, much more slowly, with a language model that downloads once (270 MB): --search careful",
    )
    add("--device", default="auto", help="auto, cpu, cuda or cuda:N")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("text", "bilingual", "json"), default="text")
    add("--out", type=Path, metavar="DIR", help="save each translation here as NAME.en.txt or NAME.en.json")
    add("--force", action="store_true", help="replace files that exist")
    return parser


def options_for(arguments: argparse.Namespace, french: Poem) -> Options:
    from rimeur.api.companions import read_draft, read_form, read_glossary

    meter, rhyme = arguments.meter, arguments.rhyme
    if arguments.form_file:
        if meter or rhyme or arguments.form:
            raise RimeurError("--form-file gives the whole form: leave out --meter, --rhyme and --form")
        meter, rhyme = read_form(arguments.form_file, french)
    return Options(
        meter=meter,
        rhyme=rhyme,
        form=arguments.form,
        slant=arguments.slant,
        sing=arguments.sing,
        plain=arguments.plain,
        bias=arguments.bias,
        alternatives=arguments.alternatives,
        keep=read_draft(arguments.keep, french) if arguments.keep else {},
        require=_by_line(arguments.require),
        end=_by_line(arguments.end),
        ban=arguments.ban,
        crib=read_draft(arguments.crib, french) if arguments.crib else {},
        glossary=read_glossary(arguments.glossary) if arguments.glossary else {},
    )


def _line_words(value: str) -> tuple[int, str]:
    number, _, words = value.partition(":")
    if not number.strip().isdecimal() or not words.strip():
        raise argparse.ArgumentTypeError(f"expected a line number and words, as in 3:night, not {value!r}")
    return int(number), words


def _by_line(pairs: list[tuple[int, str]]) -> dict[int, str]:
    return {number: " ".join(words for line, words in pairs if line == number) for number, _ in pairs}
