"""`rimeur generate`."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from rimeur.api.brief import CONTROLS, METHODS, Brief
from rimeur.cli.form_arguments import form_arguments
from rimeur.cli.running import loading
from rimeur.poem import Poem, to_json


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "generate",
        help="write sonnets, other English verse and SongCi",
        description="Write a poem by diffusion: a Shakespearean sonnet, unless another form is given. "
        "The length of --rhyme is the poem's, and its spaces part the stanzas.",
    )
    add = form_arguments(parser).add_argument
    add("--lines", type=int, metavar="N", help="a length over which the scheme repeats")
    add("--cipai", metavar="NAME", help="write a SongCi to this pattern, such as 浣溪沙")
    add("--variant", type=int, default=1, metavar="N", help="another of the cipai's patterns")
    add("--like", type=Path, metavar="FILE", help="take the form from each poem in this file")

    add = parser.add_argument_group("content").add_argument
    add("--topic", default="", metavar="WORDS", help="lean the poem toward a subject")
    add("--keep", type=Path, metavar="FILE", help="a draft: its words are kept, and each ? is written around them")
    add("--count", type=int, default=1, metavar="N", help="how many poems")
    add("--seed", type=int, metavar="N", help="repeat a poem; each further poem takes the next number")

    add = parser.add_argument_group("method").add_argument
    add("--method", choices=METHODS, help="masked (default) downloads a BERT once; continuous is the paper's")
    add("--control", choices=CONTROLS, default=Brief.control, help="how the form is held (default: %(default)s)")
    add("--model", type=Path, metavar="DIR", help="a folder from rimeur train")
    add("--device", default="auto", help="auto, cpu, cuda or cuda:N")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("text", "json"), default="text")
    add("--trace", type=Path, metavar="FILE.png", help="plot how sense and metre form, step by step")
    add("--force", action="store_true", help="replace the plot if it exists")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from rimeur.api.tasks import make_tasks
    from rimeur.reading import read_text

    given: dict[str, Any] = {field.name: getattr(arguments, field.name) for field in fields(Brief)}
    given.update({name: read_text(given[name]) for name in ("keep", "like") if given[name]})
    brief = Brief(**given)
    make_tasks(brief)
    if arguments.trace:
        from rimeur.evaluation.trace_chart import check_chart_path, save_trace_chart

        check_chart_path(arguments.trace, arguments.force)
    with loading():
        from rimeur.api.generate import Poet

        poet = Poet(arguments.model, method=arguments.method, device=arguments.device)
    poems, traces = [], []

    def with_traces() -> Iterator[Poem]:
        from rimeur.api.trace import traced

        for poem, trace in map(traced, poet.writings(brief)):
            traces.append(trace)
            yield poem

    for poem in with_traces() if arguments.trace else poet.poems(brief):
        poems.append(poem)
        if arguments.format == "text":
            print("\n\n" * (len(poems) > 1), poem, sep="", flush=True)
            if brief.seed is None:
                print(f"(--seed {poem.seed} repeats this poem)", file=sys.stderr)
    if arguments.format == "json":
        print(to_json(poems))
    if arguments.trace:
        save_trace_chart(traces, arguments.trace, arguments.force)
