"""Measure the poets: form, fluency, variety, copying, speed, and PoetryDiffusion's table.

python scripts/generation_results.py DATA [--only STEP ...] [--poems N] [--cache DIR] [--model NAME=DIR ...]

Poems are saved in the cache as they are written, so a run can be stopped, resumed, or extended to a larger N.
After a change of weights or sampler, use a new cache.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from rimeur import Brief, Line, Poem, Poet, RimeurError, Stanza, to_json
from rimeur.api.brief import CONTROLS, METHODS
from rimeur.api.evaluate import evaluate
from rimeur.api.tasks import make_tasks
from rimeur.api.trace import form_scores
from rimeur.cli.running import run
from rimeur.data.corpus import read_poem_fields
from rimeur.data.poem_corpora import PoemCorpus, telling_lines
from rimeur.evaluation.paper_table import paper_table
from rimeur.evaluation.perplexity import perplexity
from rimeur.evaluation.poem_sets import poem_words, read_poem_set, symbol_lines
from rimeur.evaluation.verse_check import SONNET_LINES
from rimeur.files import replacing, stream_lines
from rimeur.fsa.cipai import cipai_variants
from rimeur.record import read_poems

TEST_FILES = {"sonnet": "sonnet/sonnet_test.txt", "songci": "songci/ci_test.txt"}
CORPORA = {
    "sonnet": {"verse/english-poems.jsonl.gz": "poems", "sonnet/sonnet_train.txt.gz": "sonnets"},
    "songci": {"songci/ci_train_open.txt.gz": "songci"},
}
MODES = {f"continuous-{control}": ("continuous", control) for control in CONTROLS} | {"masked": ("masked", "exact")}
MODELS = [f"{kind}-{method}" for kind in TEST_FILES for method in METHODS]
_SET_SIZE, _DRAWS = 10, 200


@dataclass(frozen=True)
class Bench:
    data: Path
    cache: Path
    count: int
    humans: int
    models: dict[str, str]
    method: str
    modes: Sequence[str]

    def briefs(self, kind: str) -> list[Brief]:
        """Default settings, with seeds from 1. A larger count keeps the briefs of a smaller one."""
        if kind == "sonnet":
            return [Brief(seed=seed) for seed in range(1, self.count + 1)]
        names = _shuffled(sorted(cipai_variants()))[: self.count]
        return [Brief(cipai=name, seed=seed) for seed, name in enumerate(names, 1)]

    def poems(self, kind: str) -> list[Poem]:
        return self.written(f"{kind}-{self.method}.json", kind, self.method, self.briefs(kind))

    def written(self, name: str, kind: str, method: str, briefs: Sequence[Brief]) -> list[Poem]:
        path = self.cache / name
        path.parent.mkdir(parents=True, exist_ok=True)
        poems = read_poems(path) if path.exists() else []
        poet = Poet(self.models.get(f"{kind}-{method}"), method=method)
        for brief in tqdm(briefs[len(poems) :], name, leave=False, disable=None):
            poems += poet.poems(brief)
            with replacing(path) as scratch:
                scratch.write_text(to_json(poems), encoding="utf-8")
        return poems[: len(briefs)]


def form(kind: str, bench: Bench) -> None:
    poems = bench.poems(kind)
    scores = [form_scores(make_tasks(brief)[0], poem) for brief, poem in zip(bench.briefs(kind), poems, strict=True)]
    means = ", ".join(f"{name} {fmean(each[name] for each in scores):.2f}" for name in scores[0])
    faults = evaluate(poems, variant=Brief.variant if kind == "songci" else None).summary()
    print(f"{kind} form, {len(poems)} poems: {means}", *faults, sep="\n  ")


def fluency(bench: Bench) -> None:
    sides = bench.poems("sonnet"), human_sonnets(bench.data)[: bench.humans]
    ours, theirs = (perplexity(poems, whole_poems=True) for poems in sides)
    print(
        f"perplexity: {ours.value:.1f} on {len(sides[0])} sonnets, {theirs.value:.1f} on {len(sides[1])} human ones: "
        f"{ours.value / theirs.value:.2f}x ({ours.signature})"
    )


def variety(bench: Bench) -> None:
    if bench.count < _SET_SIZE:
        raise RimeurError(f"variety is measured on {_SET_SIZE} sonnets at a time: give --poems {_SET_SIZE} or more")
    (ours, our_total), (theirs, their_total) = map(word_pairs, (bench.poems("sonnet"), human_sonnets(bench.data)))
    print(
        f"distinct word pairs in {_SET_SIZE} sonnets, mean of {_DRAWS} draws: {ours:.0f} of {our_total:.0f}, "
        f"human {theirs:.0f} of {their_total:.0f}: {ours / theirs:.2f}x by number, "
        f"{ours / our_total * their_total / theirs:.2f}x by share"
    )


def copies(kind: str, bench: Bench) -> None:
    ours = {line for poem in bench.poems(kind) for line in telling_lines(symbol_lines(poem))}
    corpora = (PoemCorpus(bench.data / path, layout) for path, layout in CORPORA[kind].items())
    copied = {line for corpus in corpora for poem in corpus.poems() for line in ours & telling_lines(poem)}
    print(f"{kind} lines copied: {len(copied)} of the {len(ours)} long enough to tell", *sorted(copied), sep="\n  ")


def speed(bench: Bench) -> None:
    command = [sys.executable, "-m", "rimeur", "generate", "--method", bench.method, "--seed", "1"]
    if model := bench.models.get(f"sonnet-{bench.method}"):
        command += ["--model", model]
    for count in (1, _SET_SIZE):
        start = time.perf_counter()
        subprocess.run([*command, "--count", str(count)], check=True, stdout=subprocess.DEVNULL)
        print(f"rimeur generate --count {count}: {time.perf_counter() - start:.1f} s")


def table(kind: str, bench: Bench) -> None:
    path = bench.data / TEST_FILES[kind]
    rows = list(islice(filter(str.strip, stream_lines(path)), bench.count))
    systems = {}
    for mode in bench.modes:
        method, control = MODES[mode]
        briefs = [Brief(like=row, control=control, seed=seed) for seed, row in enumerate(rows, 1)]
        systems[mode] = bench.written(f"{kind}-table/{mode}.json", kind, method, briefs)
    print(f"{kind} table", paper_table(systems, read_poem_set(path)), sep="\n")


@cache
def human_sonnets(data: Path) -> list[Poem]:
    """Every poem of 14 lines, in a seeded order."""
    poems = (stanzas for (stanzas,) in read_poem_fields(data / "verse" / "english-poems.jsonl.gz", "stanzas"))
    sonnets = [poem for poem in poems if sum(map(len, poem)) == SONNET_LINES]
    return [Poem(tuple(Stanza(tuple(map(Line, stanza))) for stanza in poem)) for poem in _shuffled(sonnets)]


def word_pairs(poems: Sequence[Poem]) -> tuple[float, float]:
    """How many distinct pairs of neighbours within a line a set of the poems has on average, and how many in all."""
    rng = random.Random(0)
    sets = [
        [pair for poem in rng.sample(poems, _SET_SIZE) for line in poem_words(poem) for pair in pairwise(line)]
        for _ in range(_DRAWS)
    ]
    return fmean(len(set(pairs)) for pairs in sets), fmean(map(len, sets))


def _shuffled[Item](items: Sequence[Item]) -> list[Item]:
    return random.Random(0).sample(items, len(items))


STEPS: dict[str, Callable[[Bench], None]] = {
    **{f"{kind}-{step.__name__}": partial(step, kind) for step in (form, copies, table) for kind in TEST_FILES},
    **{step.__name__: step for step in (fluency, variety, speed)},
}


def _measure(arguments: argparse.Namespace) -> None:
    models = dict(given.partition("=")[::2] for given in arguments.model)
    if not (models.keys() <= set(MODELS) and all(models.values())):
        raise RimeurError(f"give --model as NAME=DIR, with a NAME among {', '.join(MODELS)}")
    if min(arguments.poems, arguments.humans) < 1:
        raise RimeurError("--poems and --humans must be 1 or more")
    bench = Bench(
        arguments.data, arguments.cache, arguments.poems, arguments.humans, models, arguments.method, arguments.modes
    )
    for step in arguments.only:
        STEPS[step](bench)
        print(flush=True)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("data", type=Path)
    add("--only", nargs="+", choices=STEPS, default=list(STEPS), metavar="STEP", help=", ".join(STEPS))
    add("--poems", type=int, default=50, metavar="N", help="for each figure and each row (default: %(default)s)")
    add("--humans", type=int, default=300, metavar="N", help="human poems for perplexity (default: %(default)s)")
    add("--cache", type=Path, default=Path("generated"), metavar="DIR", help="default: %(default)s")
    add("--method", choices=METHODS, default=METHODS[0], help="for every step but the tables (default: %(default)s)")
    add("--modes", nargs="+", choices=MODES, default=list(MODES), metavar="MODE", help=f"rows: {', '.join(MODES)}")
    add("--model", action="append", default=[], metavar="NAME=DIR", help=f"in place of {', '.join(MODELS)}")
    parser.set_defaults(run=_measure)
    return run(parser, argv)


if __name__ == "__main__":
    raise SystemExit(main())
