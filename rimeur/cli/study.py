"""`rimeur study`: studies with human judges."""

import argparse
from collections import defaultdict
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.study.tasks import TASKS


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "run a study with human judges, on Mechanical Turk or Turkle"
    steps = commands.add_parser("study", help=summary, description=summary).add_subparsers(
        required=True, metavar="STEP"
    )

    export = steps.add_parser("export", help="write a study's batch, template and private key")
    export.add_argument(
        "inputs",
        nargs="+",
        metavar="[NAME=]FILE",
        help="a system's poems: JSON, plain text, or a folder of them; files with one NAME are one system",
    )
    export.add_argument(
        "--task",
        required=True,
        choices=TASKS,
        help="rate each stanza; compare two systems' versions of it; or score whole poems on four criteria",
    )
    export.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="where to write the new study")
    export.add_argument(
        "--french",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="the French, stanza for stanza, for inputs that do not hold it; may be a folder, or repeated",
    )
    export.add_argument("--checks", type=int, default=0, metavar="N", help="add N attention checks (default: none)")
    export.add_argument("--seed", type=int, default=0, help="shuffles the order and the sides (default: 0)")
    export.set_defaults(run=_export)

    results = steps.add_parser("results", help="turn the judges' answers into tables")
    results.add_argument("study", type=Path, metavar="FOLDER", help="the folder that export wrote")
    results.add_argument("answers", nargs="+", type=Path, metavar="ANSWERS.csv", help="results files from either site")
    results.add_argument("--format", choices=["text", "json"], default="text", help="what to print (default: text)")
    results.add_argument("--chart", type=Path, metavar="FILE", help="also draw a chart: .png, .svg or .pdf")
    results.set_defaults(run=_results)


def _export(arguments: argparse.Namespace) -> None:
    from rimeur.api.study import BATCH, KEY, TEMPLATE, export_study

    out = arguments.out
    systems = _systems(arguments.inputs)
    key = export_study(
        arguments.task, systems, out, french=arguments.french, seed=arguments.seed, checks=arguments.checks
    )
    print(f"Study {key.study}: {key.task.name} {', '.join(key.systems)}.")
    print(f"Pages: {len(key.items)}. Attention checks among them: {key.checks}.")
    if key.identical:
        print(f"Identical pairs left out: {len(key.identical)}.")
    print(f"Upload {out / TEMPLATE} and {out / BATCH}. Keep {out / KEY} from the judges.")


def _results(arguments: argparse.Namespace) -> None:
    from rimeur.api.study import study_results
    from rimeur.study.report import report

    results = study_results(arguments.study, arguments.answers)
    if arguments.chart:
        from rimeur.study.chart import save_chart

        save_chart(results, arguments.chart)
    print(results.to_json() if arguments.format == "json" else report(results))


def _systems(inputs: list[str]) -> dict[str, list[Path]]:
    """Files are pooled only under a name that the user gave."""
    systems = defaultdict(list)
    unnamed = set()
    for text in inputs:
        name, _, file = text.partition("=")
        if not (name and file) or Path(text).exists():
            name, file = Path(text).absolute().stem, text
            unnamed.add(name)
        if name in systems and name in unnamed:
            raise RimeurError(f"two inputs would be called {name}: name each, as in NAME={file}")
        systems[name].append(Path(file))
    return dict(systems)
