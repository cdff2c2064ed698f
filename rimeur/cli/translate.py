"""`translate-poem`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from rimeur.cli.running import loading, run
from rimeur.cli.showing import stanza_texts
from rimeur.cli.translate_arguments import make_parser, options_for
from rimeur.errors import RimeurError
from rimeur.files import replacing
from rimeur.poem import Poem, Stanza, to_json

if TYPE_CHECKING:
    from rimeur.api.plan import Plan
    from rimeur.api.translate import Translator

_PROGRAM = "translate-poem"


def main(argv: Sequence[str] | None = None) -> int:
    parser = make_parser(_PROGRAM)
    parser.set_defaults(run=_run)
    return run(parser, argv)


def _run(arguments: argparse.Namespace) -> int:
    paths = _inputs(arguments)
    outputs = _outputs(paths, arguments)

    @cache
    def translator() -> "Translator":
        with loading():
            from rimeur.api.translate import Translator

            return Translator(
                arguments.model, t_table=arguments.t_table, device=arguments.device, search=arguments.search
            )

    failures = 0
    gathered: list[Poem] = []
    for path, output in zip(paths, outputs, strict=True):
        label = f"{path}: " if len(paths) > 1 else ""
        try:
            if output and output.exists() and not arguments.force:
                raise RimeurError(f"{output} exists; give --force to replace it")
            plan = _plan(path, arguments)
        except RimeurError as error:
            failures += _complain(f"{label}{error}")
            continue
        stanzas = _reported(translator().stanzas(plan), len(plan.french.lines), label)
        try:
            _deliver(stanzas, plan.french, output, arguments.format, gathered)
        except RimeurError as error:
            failures += _complain(f"{label}{error}")
    if gathered and arguments.format == "json":
        print(to_json(gathered))
    return 1 if failures else 0


def _inputs(arguments: argparse.Namespace) -> list[Path | None]:
    if arguments.example and arguments.files:
        raise RimeurError("give --example or a file, not both")
    if arguments.example:
        return [Path(__file__).parents[1] / "examples" / "albatros.txt"]
    return [None if str(path) == "-" else path for path in arguments.files] or [None]


def _outputs(paths: list[Path | None], arguments: argparse.Namespace) -> list[Path | None]:
    if arguments.out is None:
        return [None] * len(paths)
    suffix = ".en.json" if arguments.format == "json" else ".en.txt"
    outputs = [arguments.out / f"{path.stem if path else 'poem'}{suffix}" for path in paths]
    for place, output in enumerate(outputs):
        if output in outputs[:place]:
            raise RimeurError(f"{paths[outputs.index(output)]} and {paths[place]} would both be saved as {output}")
    if arguments.out.exists() and not arguments.out.is_dir():
        raise RimeurError(f"--out takes a folder, and {arguments.out} is a file")
    return outputs


def _plan(path: Path | None, arguments: argparse.Namespace) -> "Plan":
    from rimeur.api.plan import make_plan
    from rimeur.reading import parse_poem, read_text

    if path is None and sys.stdin.isatty():
        print("Type or paste a French poem, then Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
    french = parse_poem(read_text(path))
    return make_plan(french, options_for(arguments, french))


def _reported(stanzas: Iterator[Stanza], total: int, label: str) -> Iterator[Stanza]:
    """Show progress on a terminal, and name the words that a short metre lost."""
    from tqdm import tqdm

    number = 0
    with tqdm(total=total, unit="line", leave=False, disable=None, delay=1) as progress:
        for stanza in stanzas:
            progress.clear()
            yield stanza
            for line in stanza.lines:
                number += 1
                if line.lost:
                    _complain(f"{label}line {number}: the metre left no room for {', '.join(line.lost)}")
            progress.update(len(stanza.lines))


def _deliver(stanzas: Iterator[Stanza], french: Poem, output: Path | None, form: str, gathered: list[Poem]) -> None:
    """Text for standard output appears as it is made. `gathered` holds the poems that have gone there."""
    beside = french if form == "bilingual" else None
    if output:
        text = to_json([Poem(tuple(stanzas))]) if form == "json" else "\n\n".join(stanza_texts(stanzas, beside))
        output.parent.mkdir(parents=True, exist_ok=True)
        with replacing(output) as scratch:
            scratch.write_text(f"{text}\n", encoding="utf-8")
    elif form == "json":
        gathered.append(Poem(tuple(stanzas)))
    else:
        for place, text in enumerate(stanza_texts(stanzas, beside)):
            print("\n" if place else "\n\n" * bool(gathered), text, sep="", flush=True)
        gathered.append(french)


def _complain(message: str) -> int:
    print(f"{_PROGRAM}: {message}", file=sys.stderr)
    return 1
