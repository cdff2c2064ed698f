"""`rimeur`: every command but the translation itself.

A command's module imports its work only when it runs, so that `--help` is instant.
"""

import argparse
from collections.abc import Sequence
from types import ModuleType

from rimeur import __version__
from rimeur.cli import align, evaluate, generate, scan, serve, study, train
from rimeur.cli.running import run

_COMMANDS: list[ModuleType] = [generate, serve, scan, evaluate, train, align, study]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="rimeur", description="The tools that go with translate-poem.")
    parser.add_argument("--version", action="version", version=f"rimeur {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMANDS:
        module.add_command(commands)
    return run(parser, argv)
