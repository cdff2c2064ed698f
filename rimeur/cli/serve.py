"""`rimeur serve`."""

import argparse
import signal
from concurrent.futures import Future
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rimeur.api.generate import Poet


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    summary = "translate, write and revise in a local web page"
    parser = commands.add_parser("serve", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("--port", type=int, default=8642, help="0 takes a free one (default: %(default)s)")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a translator from rimeur train")
    parser.add_argument("--poet", type=Path, metavar="DIR", help="a poet from rimeur train, to write new poems")
    parser.add_argument("--careful", action="store_true", help="translate as translate-poem --careful does")
    parser.add_argument("--device", default="auto", help="auto, cpu, cuda or cuda:N")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from rimeur.web.revising import Translating
    from rimeur.web.server import start
    from rimeur.web.writing import load_poet

    def poet(method: str) -> "Poet":
        translator.result()  # Two threads that import torch at once can break each other's imports.
        return load_poet(method, arguments.poet, arguments.device)

    translator: Future[Translating] = Future()
    print(f"The workbench is at {start(translator, arguments.port, poet)} (Ctrl-C stops it)", flush=True)

    from rimeur.api.translate import Translator  # The page is served while torch and the model load.

    search = "careful" if arguments.careful else "default"
    translator.set_result(Translator(arguments.model, device=arguments.device, search=search))
    # There is nothing to save, and an orderly exit aborts if a request's thread is inside torch.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Event().wait()
