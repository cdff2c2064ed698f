"""`rimeur evaluate`."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from rimeur.errors import RimeurError


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "evaluate",
        help="score translations: form kept, chrF, BLEU and perplexity",
        description="Score translations. The form is checked against CMUdict, with strict rhyme.",
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="JSON records or plain text, scored as one")
    parser.add_argument("--reference", nargs="+", type=Path, default=[], metavar="FILE", help="for chrF and BLEU")
    parser.add_argument("--meter", "--metre", help="the metre to check (default: the one a JSON record states)")
    parser.add_argument("--rhyme", metavar="SCHEME", help="the rhyme scheme to check (default: likewise)")
    parser.add_argument("--perplexity", action="store_true", help="add GPT-2 perplexity; downloads GPT-2 once")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from rimeur.api.evaluate import evaluate
    from rimeur.record import read_poems

    poems, references = (
        [p for path in paths for p in read_poems(path)] for paths in (arguments.files, arguments.reference)
    )
    result = evaluate(poems, references, meter=arguments.meter, rhyme=arguments.rhyme, fluency=arguments.perplexity)
    if not (rows := [*result.form.summary(), *(f"{s.name}: {s.value:.1f} ({s.signature})" for s in result.scores)]):
        raise RimeurError("nothing to score: give --reference, --meter, --rhyme or --perplexity")
    print(json.dumps(asdict(result), ensure_ascii=False, indent=2) if arguments.format == "json" else "\n".join(rows))
