"""Translate the ballad and 200 French poems, and check every line and rhyme against CMUdict.

python scripts/check_form.py DATA [--model DIR] [--poems N]
"""

import argparse
import random
import time
from itertools import cycle
from pathlib import Path

from rimeur import Options, Translator
from rimeur.data.corpus import read_poem_fields
from rimeur.evaluation.form_check import FormReport
from rimeur.reading import read_text

METERS = (
    None,
    "iambic-pentameter",
    "trochaic-tetrameter",
    "anapestic-trimeter",
    "dactylic-tetrameter",
    "01010101,010101",
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--poems", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    translator = Translator(arguments.model)
    poems = [stanzas for (stanzas,) in read_poem_fields(arguments.data / "verse" / "french-poems.jsonl.gz", "stanzas")]
    texts = ["\n\n".join(map("\n".join, poem)) for poem in random.Random(arguments.seed).sample(poems, arguments.poems)]
    ballad = read_text(arguments.data / "verse" / "reading-gaol.fr.txt")
    jobs = [("the ballad", ballad, Options(meter="01010101,010101", rhyme="xAxAxA"))]
    jobs += [(meter or "no options", text, Options(meter=meter)) for text, meter in zip(texts, cycle(METERS))]

    reports = {name: FormReport() for name, _, _ in jobs}
    start = time.perf_counter()
    for name, text, options in jobs:
        reports[name].add(translator.translate(text, options))
    for name, report in reports.items():
        print(name, *report.summary(), sep="\n  ")
    print(f"{time.perf_counter() - start:.0f} s")
    return int(any(report.unmetrical or report.false_rhymes for report in reports.values()))


if __name__ == "__main__":
    raise SystemExit(main())
