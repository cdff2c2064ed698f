"""Reading a results file, as Mechanical Turk or Turkle wrote it or as a spreadsheet saved it again."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rimeur.errors import RimeurError
from rimeur.reading import read_text
from rimeur.study.key import Key
from rimeur.study.tasks import Question, Task

_STUDY, _ITEM = "inputstudy", "inputitem"
_HEADER = re.compile(r"^.*?input[._ ]?study[\"\s]*?([,;\t|])", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Judgement:
    """One page, as one judge submitted it."""

    item: str
    judge: str
    """Empty where Turkle let the judge work without logging in."""
    assignment: str
    answers: dict[str, str]
    """By question. One that was left blank is missing."""
    rejected: bool


def read_answers(path: Path, key: Key) -> list[Judgement]:
    judgements = []
    for line, row in _rows(path):
        try:
            judgements.append(_judgement(row, key))
        except RimeurError as error:
            raise RimeurError(f"{path}, line {line}: {error}") from None
    return judgements


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row by plain column name, with its line number. Titles, notes and empty rows are passed over."""
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFKC", read_text(path)))
    found = _HEADER.search(text)
    if not found:
        raise RimeurError(f"{path} has no Input.study column: give the results of this study, as a CSV file")
    skipped = text.count("\n", 0, found.start())
    reader = csv.reader(io.StringIO(text[found.start() :]), delimiter=found[1], skipinitialspace=True, strict=True)
    header: list[str] = []
    try:
        for cells in reader:
            names = list(map(_plain, cells))
            if _STUDY in names:
                header = _checked(names, path)
                continue
            # Mechanical Turk's rows stop short of its last two columns.
            row = dict.fromkeys(header, "") | {name: cell.strip() for name, cell in zip(header, cells, strict=False)}
            if any(row.get(name) for name in (_STUDY, _ITEM, "workerid")):
                yield skipped + reader.line_num, row
    except csv.Error as error:
        raise RimeurError(f"{path}, line {skipped + reader.line_num}: not valid CSV ({error})") from None


def _plain(column: str) -> str:
    return re.sub(r"[\s._]", "", column.lower())


def _checked(header: list[str], path: Path) -> list[str]:
    for name in ("Input.item", "WorkerId", "AssignmentId"):
        if _plain(name) not in header:
            raise RimeurError(f"{path} has no {name} column")
    return header


def _judgement(row: dict[str, str], key: Key) -> Judgement:
    study, item = row[_STUDY].lower(), row[_ITEM].lower()
    if not study:
        raise RimeurError("Input.study is empty")
    if study != key.study:
        raise RimeurError(f"these answers are from another study, {study}; this one is {key.study}")
    if item not in key.items:
        raise RimeurError(f"the study has no page {item!r}")
    answers = {each.name: answer for each in key.task.questions if (answer := _answer(row, each, key.task))}
    # Turkle's worker numbers hold on one server only. On neither site does case tell two judges apart.
    judge = row.get("turkleusername", "").lower() or row["workerid"].upper()
    rejected = row.get("assignmentstatus", "").lower() == "rejected" or bool(row.get("reject"))
    return Judgement(item, judge, row["assignmentid"], answers, rejected)


def _answer(row: dict[str, str], question: Question, task: Task) -> str:
    cell = row.get(f"answer{question.name}")
    if cell is None:
        raise RimeurError(f"there is no Answer.{question.name} column")
    answer = re.sub(r"[.,]0+$", "", cell.lower())  # A spreadsheet may save 4 as 4.0 or 4,00.
    if answer and answer not in task.options:
        raise RimeurError(f"Answer.{question.name} is {cell!r}, not one of {', '.join(task.options)}")
    return answer
