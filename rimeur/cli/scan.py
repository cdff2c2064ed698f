"""`rimeur scan`"""

import argparse
import sys
from pathlib import Path
from typing import Any

from rimeur.errors import RimeurError


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "scan",
        help="show a poem's stresses, metre and rhymes, or check it against a form",
        description="Show the stresses, metre and rhyme scheme of an English poem, or the syllable counts and rhymes"
        " of a French one. Given a form, also list what breaks it, and exit with status 1 if anything does.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a poem or a JSON record (default: stdin)")
    parser.add_argument("--meter", help="a name such as iambic-pentameter, or digits; a comma list is taken in turn")
    parser.add_argument("--rhyme", metavar="SCHEME", help="letters such as ABAB, with x for an unrhymed line")
    parser.add_argument("--form", help="a metre and a scheme at once, such as shakespearean or ballad")
    parser.add_argument("--slant", action="store_true", help="let slant rhymes keep the scheme")
    parser.add_argument("--language", choices=("en", "fr"), help="(default: detected)")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from rimeur.api.scan import scan_poem
    from rimeur.cli.scan_report import report
    from rimeur.poem import to_json
    from rimeur.reading import parse_poem, read_text
    from rimeur.record import from_json, read_poems

    if arguments.file not in (None, Path("-")):
        poems = read_poems(arguments.file)
    elif arguments.file is None and sys.stdin.isatty():
        raise RimeurError("name a file to scan, or pipe a poem in")
    else:
        text = read_text(None)
        poems = from_json(text) if text.lstrip().startswith("{") else [parse_poem(text)]
    options = {name: getattr(arguments, name) for name in ("meter", "rhyme", "form", "slant", "language")}
    scanned = [scan_poem(poem, **options) for poem in poems]
    print(to_json(scanned) if arguments.format == "json" else "\n\n\n".join(map(report, scanned)))
    lines = [line for poem in scanned for line in poem.lines]
    if broken := sum(bool(line.faults) for line in lines):
        sys.stdout.flush()
        print(f"rimeur: the form is broken in {broken} of {len(lines)} line{'s' * (len(lines) > 1)}", file=sys.stderr)
    return int(broken > 0)
