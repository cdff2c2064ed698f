"""What the benchmarks share: poems that the search was not tuned on, and clocks."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rimeur.data.corpus import read_poem_fields

TRANSLATE = [sys.executable, "-c", "from rimeur.cli.translate import main; raise SystemExit(main())"]
RIMEUR = [sys.executable, "-m", "rimeur"]


class Run(NamedTuple):
    seconds: float
    first_output: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, first output at {self.first_output:.1f} s, {self.megabytes:.0f} MB"


def read_quatrains(data: Path) -> list[list[str]]:
    poems = read_poem_fields(data / "verse" / "french-poems.jsonl.gz", "stanzas")
    quatrains = [s for (stanzas,) in poems for s in stanzas if len(s) == 4 and sum(map(len, s)) >= 150]
    random.Random(0).shuffle(quatrains)
    return quatrains


def text(stanzas: list[list[str]]) -> str:
    return "\n\n".join(map("\n".join, stanzas))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def shell(command: list[str], given: str = "") -> Run:
    with tempfile.TemporaryFile("w+", encoding="utf-8") as source:
        source.write(given)
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with process.stdout as output:
        output.read(1)
        first = time.perf_counter() - start
        output.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return Run(time.perf_counter() - start, first, usage.ru_maxrss / 1024)
