"""batch.csv: a row for each page. Both sites paste its cells into the template as they are."""

import csv
import html
import io
import re
from collections.abc import Sequence

from rimeur.study.design import Page
from rimeur.study.key import Key
from rimeur.study.tasks import FRENCH

# All but printable ASCII; what templates and substitutions read; and what begins a spreadsheet formula.
_UNSAFE = re.compile(r"[^ -~]|[$\\]|^[=+\-@]")


def batch_csv(key: Key, pages: Sequence[Page]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["study", "item", *key.task.panels])
    for name, page in zip(key.items, pages, strict=True):
        texts = (page.french, *page.versions) if FRENCH in key.task.panels else page.versions
        writer.writerow([key.study, name, *map(_cell, texts)])
    return text.getvalue()


def _cell(text: str) -> str:
    """ASCII HTML that shows as `text`."""
    return "<br>".join(_UNSAFE.sub(lambda match: f"&#{ord(match[0])};", html.escape(line)) for line in text.split("\n"))
