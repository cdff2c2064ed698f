"""The page, the requests that it makes, and who may make them."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from pathlib import Path

from flask import Flask, Response, abort, jsonify, render_template, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from rimeur.errors import RimeurError
from rimeur.fsa.cipai import cipai_variants
from rimeur.fsa.meter import FEET, LENGTHS
from rimeur.fsa.named_forms import FORMS
from rimeur.reading import MAX_LINE_CHARACTERS, read_text
from rimeur.web.draft import Draft, Sent
from rimeur.web.exporting import exported
from rimeur.web.revising import Reviser, Translating
from rimeur.web.sheet import scanned, sheet
from rimeur.web.sketch import Sketch
from rimeur.web.sketch_sheet import scanned_sketch, sketch_sheet
from rimeur.web.writing import PoetLoader, Writer, load_poet

LOOPBACK = "127.0.0.1"
MOST_BYTES = 4_000_000
_EXAMPLE = Path(__file__).parents[1] / "examples" / "albatros.txt"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def make_app(translator: Future[Translating], poets: PoetLoader = load_poet) -> Flask:
    """Only the requests that need a model wait for it. A poet is loaded when its first poem is asked for."""
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=[LOOPBACK, "localhost"], MAX_CONTENT_LENGTH=MOST_BYTES)
    app.before_request(_refuse_other_origins)
    app.after_request(_confine)
    for kind in (RimeurError, ValidationError, HTTPException):
        app.register_error_handler(kind, _explain)
    reviser, writer = Reviser(translator), Writer(poets)

    def streamed(events: Iterator[Mapping[str, object]]) -> Response:
        return Response((f"{app.json.dumps(event)}\n" for event in _until_error(events)), mimetype="application/jsonl")

    @app.get("/")
    def page() -> str:
        meters = [f"{foot} {length}" for foot in FEET for length in LENGTHS[1:6]]
        example = read_text(_EXAMPLE)
        return render_template(
            "page.html",
            forms=FORMS,
            meters=meters,
            cipai=cipai_variants(),
            example=example,
            longest=MAX_LINE_CHARACTERS,
        )

    @app.post("/api/lines")
    def lines() -> Response:
        return jsonify([line.model_dump() for line in _sent(Draft).realigned()])

    @app.post("/api/sheet")
    def scan() -> Response:
        return jsonify(sheet(_sent(Draft)))

    @app.post("/api/translation")
    def translation() -> Response:
        def events(draft: Draft) -> Iterator[Mapping[str, object]]:
            yield {"loading": not translator.done()}
            yield from ({"lines": lines} for lines in reviser.translate_rest(draft))

        return streamed(events(_sent(Draft)))

    @app.post("/api/alternatives/<int:number>")
    def alternatives(number: int) -> Response:
        return jsonify(reviser.alternatives(_sent(Draft), number))

    @app.post("/api/rhymes/<int:number>")
    def rhymes(number: int) -> Response:
        return jsonify(reviser.other_rhymes(_sent(Draft), number))

    @app.post("/api/export/<any(text, bilingual, json):kind>")
    def export(kind: str) -> Response:
        draft = _sent(Draft)
        return Response(exported(scanned(draft), kind, draft.poem()), mimetype="text/plain")

    @app.post("/api/sketch/sheet")
    def scan_sketch() -> Response:
        return jsonify(sketch_sheet(_sent(Sketch)))

    @app.post("/api/sketch/writing")
    def writing() -> Response:
        return streamed(writer.write_rest(_sent(Sketch)))

    @app.post("/api/sketch/export/<any(text, json):kind>")
    def export_sketch(kind: str) -> Response:
        return Response(exported(scanned_sketch(_sent(Sketch)), kind), mimetype="text/plain")

    return app


def _sent[Work: Sent](kind: type[Work]) -> Work:
    if not request.is_json:  # Another site can post a form without asking leave, but not JSON.
        abort(415, "the request must be JSON")
    return kind.model_validate_json(request.get_data())


def _until_error(events: Iterator[Mapping[str, object]]) -> Iterator[Mapping[str, object]]:
    try:
        yield from events
    except RimeurError as error:
        yield {"error": str(error)}


def _refuse_other_origins() -> None:
    if request.origin not in (None, f"http://{request.host}"):
        abort(403, "only the workbench's own page may ask")


def _confine(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain(error: Exception) -> tuple[Response, int]:
    if isinstance(error, HTTPException):
        too_large = f"the draft is larger than the limit of {MOST_BYTES // 1_000_000} MB"
        return jsonify(error=too_large if error.code == 413 else error.description), error.code or 500
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return jsonify(error=f"{'.'.join(map(str, ('draft', *first['loc'])))}: {first['msg']}"), 400
    return jsonify(error=str(error)), 400
