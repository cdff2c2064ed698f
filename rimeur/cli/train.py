"""`rimeur train`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rimeur.api.train import Report


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "train a translator or a poet from a recipe, or resume a run"
    parser = commands.add_parser("train", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("recipe", type=Path, metavar="CONFIG", help="a TOML recipe, as in scripts/recipes")
    parser.add_argument("--data", type=Path, metavar="DIR", help="where its corpora are (default: beside the recipe)")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the run's folder (default: runs/ and the recipe's name)"
    )
    parser.add_argument(
        "--start-from", metavar="MODEL", help="begin a new run from a model's folder, or from 'shipped'"
    )
    parser.add_argument("--first-stage", metavar="NAME", help="skip the stages before this one")
    parser.add_argument("--prepare-only", action="store_true", help="tokenise the corpora and stop")
    parser.add_argument("--device", default="auto", help="auto, cpu, cuda or cuda:N")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from rimeur.api.train import train

    start = arguments.start_from
    model = train(
        arguments.recipe,
        arguments.out or Path("runs") / arguments.recipe.stem,
        data=arguments.data,
        start_from=start if start == "shipped" else start and Path(start),
        first_stage=arguments.first_stage,
        device=arguments.device,
        prepare_only=arguments.prepare_only,
        on_report=_show,
    )
    print(model)


def _show(report: "Report") -> None:
    from tqdm import tqdm

    scores = ", ".join(f"{direction} {value:.2f}" for direction, value in report.perplexity.items())
    tqdm.write(
        f"{report.stage}, step {report.step}: loss {report.training_loss:.3f}, "
        f"{report.tokens_per_second:.0f} tokens/s; development perplexity: {scores}",
        file=sys.stderr,
    )
