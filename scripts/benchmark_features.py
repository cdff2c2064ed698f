"""Time each feature through each interface that has it, on 4 lines and on 200. Run it on an otherwise idle machine.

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
from pathlib import Path

from timing import RIMEUR, TRANSLATE, read_quatrains, seconds, shell, text

from rimeur import Options, Translator
from rimeur.api.evaluate import evaluate
from rimeur.api.scan import scan
from rimeur.web.app import make_app

_HUB_MODEL = "google/flan-t5-small"
_SIZES = (1, 50)
_FORM = Options(meter="iambic-pentameter", rhyme="ABAB")
_LONGEST_GROUP = 16

Timings = dict[str, float]
translator = cache(Translator)


def through_page(path: str, french: str, options: Options, english: list[str] | None = None) -> float:
    ready: Future[Translator] = Future()
    ready.set_result(translator())
    client = make_app(ready).test_client()
    draft = {"french": french, "shape": {"meter": options.meter, "rhyme": options.rhyme, "slant": options.slant}}
    lines = client.post("/api/lines", json=draft).json
    for number, line in enumerate(lines, 1):
        line.update(crib=options.crib.get(number, ""), text=english[number - 1] if english else "")

    def ask() -> None:
        response = client.post(f"/api/{path}", json=draft | {"lines": lines})
        if response.status_code != 200 or any("error" in json.loads(row) for row in response.text.splitlines()):
            raise SystemExit(f"{path} failed: {response.text[-200:]}")

    return seconds(ask)


def translating(french: str, options: Options, *flags: str, model: str | None = None) -> Timings:
    loaded = translator(model) if model else translator()
    loaded.translate("La lune dort sur la rivière", Options(slant=options.slant))
    timings = {
        "shell": shell([*TRANSLATE, "--meter", options.meter, "--rhyme", options.rhyme, *flags], french).seconds,
        "Python": seconds(partial(loaded.translate, french, options)),
    }
    return (
        timings if model or options.alternatives else timings | {"page": through_page("translation", french, options)}
    )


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    arguments = parser.parse_args()
    quatrains = read_quatrains(arguments.data)
    with tempfile.TemporaryDirectory() as scratch:
        for size in _SIZES:
            for name, timed in features(text(quatrains[:size]), Path(scratch)):
                if name in (arguments.only or [name]):
                    timings = ", ".join(f"{interface} {taken:.2f} s" for interface, taken in timed().items())
                    print(f"{name}, {4 * size} lines: {timings}", flush=True)


if __name__ == "__main__":
    main()
