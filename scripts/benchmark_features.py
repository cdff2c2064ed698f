"""Time each feature through each interface that has it, small and large. Run it on an otherwise idle machine.

python scripts/benchmark_features.py DATA [--only NAME ...]

Python and the page are timed with the model loaded, and the page without a browser or a socket.
"""

import argparse
import json
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

from flask.testing import FlaskClient
from timing import RIMEUR, TRANSLATE, read_quatrains, seconds, shell, text

from rimeur import Brief, Options, Poet, Translator
from rimeur.api.align import build_table
from rimeur.api.evaluate import evaluate
from rimeur.api.scan import scan
from rimeur.files import stream_lines
from rimeur.web.app import make_app

_HUB_MODEL = "google/flan-t5-small"
_QUATRAINS = (1, 50)
_NEW_SCHEMES = ("ABAB", "ABABCDCDEFEFGG")
_ALIGNED_PAIRS = (1_000, 20_000)
_FORM = Options(meter="iambic-pentameter", rhyme="ABAB")
_LONGEST_GROUP = 16

Timings = dict[str, float]
translator, poet = cache(Translator), cache(Poet)


@cache
def page() -> FlaskClient:
    ready: Future[Translator] = Future()
    ready.set_result(translator())
    return make_app(ready, lambda method: poet(method=method)).test_client()


def answering(path: str, request: dict[str, object]) -> float:
    client = page()

    def ask() -> None:
        response = client.post(f"/api/{path}", json=request)
        if response.status_code != 200 or any("error" in json.loads(row) for row in response.text.splitlines()):
            raise SystemExit(f"{path} failed: {response.text[-200:]}")

    return seconds(ask)


def through_page(path: str, french: str, options: Options, english: list[str] | None = None) -> float:
    draft = {"french": french, "shape": {"meter": options.meter, "rhyme": options.rhyme, "slant": options.slant}}
    lines = page().post("/api/lines", json=draft).json
    for number, line in enumerate(lines, 1):
        line.update(crib=options.crib.get(number, ""), text=english[number - 1] if english else "")
    return answering(path, draft | {"lines": lines})


def translating(french: str, options: Options, *flags: str, **choices: str) -> Timings:
    """`choices` are those of a `Translator`, and the page is timed only without any."""
    loaded = translator(**choices)
    loaded.translate("La lune dort sur la rivière", Options(slant=options.slant))
    timings = {
        "shell": shell([*TRANSLATE, "--meter", options.meter, "--rhyme", options.rhyme, *flags], french).seconds,
        "Python": seconds(partial(loaded.translate, french, options)),
    }
    return (
        timings if choices or options.alternatives else timings | {"page": through_page("translation", french, options)}
    )


def generating(scheme: str) -> Timings:
    loaded = poet(method="masked")
    list(loaded.poems(Brief(rhyme="x", seed=0)))
    return {
        "shell": shell([*RIMEUR, "generate", "--rhyme", scheme, "--seed", "1"]).seconds,
        "Python": seconds(lambda: list(loaded.poems(Brief(rhyme=scheme, seed=1)))),
        "page": answering("sketch/writing", {"rhyme": scheme, "seed": "1"}),
    }


def aligning(source: Path, pairs: int, scratch: Path) -> Timings:
    corpus = scratch / "corpus.tsv"
    corpus.write_text("\n".join(islice(stream_lines(source), pairs)), encoding="utf-8")
    return {
        "shell": shell([*RIMEUR, "align", str(corpus), "--force", "-o", str(scratch / "table.npz")]).seconds,
        "Python": seconds(partial(build_table, [corpus])),
    }


def features(french: str, scratch: Path) -> Iterator[tuple[str, Callable[[], Timings]]]:
    verse, plain = (translator().translate(french, options) for options in (_FORM, Options(plain=True)))
    english, verse_file, plain_file = [line.text for line in verse.lines], scratch / "verse.txt", scratch / "plain.txt"
    verse_file.write_text(str(verse), encoding="utf-8")
    plain_file.write_text(str(plain), encoding="utf-8")
    crib = {number: line.text for number, line in enumerate(plain.lines, 1)}
    groups = "".join(chr(ord("A") + line // _LONGEST_GROUP) for line in range(len(english)))
    yield "translate", partial(translating, french, _FORM)
    yield "slant", partial(translating, french, replace(_FORM, slant=True), "--slant")
    yield "long-groups", partial(translating, french, replace(_FORM, rhyme=groups))
    yield "crib", partial(translating, french, replace(_FORM, crib=crib), "--crib", str(plain_file))
    yield "hub", partial(translating, french, _FORM, "--model", _HUB_MODEL, model=_HUB_MODEL)
    yield "careful", partial(translating, french, _FORM, "--careful", search="careful")
    yield "alternatives", partial(translating, french, replace(_FORM, alternatives=3), "--alternatives", "3")
    yield "one-line's-alternatives", lambda: {"page": through_page("alternatives/2", french, _FORM, english)}
    yield (
        "scan",
        lambda: {
            "shell": shell([*RIMEUR, "scan", str(verse_file)]).seconds,
            "Python": seconds(partial(scan, str(verse))),
            "page": through_page("sheet", french, _FORM, english),
        },
    )
    yield (
        "evaluate",
        lambda: {
            "shell": shell([*RIMEUR, "evaluate", str(verse_file), "--reference", str(plain_file)]).seconds,
            "Python": seconds(partial(evaluate, [verse], [plain])),
        },
    )


def cases(data: Path, scratch: Path) -> Iterator[tuple[str, str, Callable[[], Timings]]]:
    quatrains = read_quatrains(data)
    for count in _QUATRAINS:
        yield from ((name, f"{4 * count} lines", timed) for name, timed in features(text(quatrains[:count]), scratch))
    for scheme in _NEW_SCHEMES:
        yield "generate", f"{len(scheme)} lines", partial(generating, scheme)
    for pairs in _ALIGNED_PAIRS:
        yield "align", f"{pairs} pairs", partial(aligning, data / "parallel" / "tatoeba.tsv.gz", pairs, scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, size, timed in cases(arguments.data, Path(scratch)):
            if name in (arguments.only or [name]):
                timings = ", ".join(f"{interface} {taken:.2f} s" for interface, taken in timed().items())
                print(f"{name}, {size}: {timings}", flush=True)


if __name__ == "__main__":
    main()
