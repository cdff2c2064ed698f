"""Studies with human judges: from poems to a study's files, and from its answers to results."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rimeur.errors import RimeurError
from rimeur.poem import Poem
from rimeur.record import read_poems
from rimeur.study.answers import read_answers
from rimeur.study.batch import batch_csv
from rimeur.study.design import design_study
from rimeur.study.key import Key, read_key
from rimeur.study.tasks import TASKS
from rimeur.study.template import template_html

if TYPE_CHECKING:
    from rimeur.study.results import Results

KEY, BATCH, TEMPLATE = "key.json", "batch.csv", "template.html"


def export_study(
    task: str,
    systems: Mapping[str, Sequence[Path]],
    out: Path,
    *,
    french: Sequence[Path] = (),
    seed: int = 0,
    checks: int = 0,
) -> Key:
    """Write a new study into the folder `out`. `systems` gives each system's name and its files of poems."""
    if task not in TASKS:
        raise RimeurError(f"there is no task {task!r}: choose from {', '.join(TASKS)}")
    for name in (KEY, BATCH, TEMPLATE):
        if (out / name).exists():
            raise RimeurError(f"{out / name} exists, and a study is never overwritten: choose another folder")
    poems = {name: _read_all(paths) for name, paths in systems.items()}
    for name, written in poems.items():
        if not any(line.text.strip() for poem in written for line in poem.lines):
            raise RimeurError(f"{name} has no verse")
    key, pages = design_study(TASKS[task], poems, _read_all(french), seed=seed, checks=checks)

    out.mkdir(parents=True, exist_ok=True)
    # The key comes first, so that no batch is ever without one, and only its owner may read it.
    (out / KEY).touch(mode=0o600, exist_ok=False)
    for name, text in {KEY: key.to_json(), BATCH: batch_csv(key, pages), TEMPLATE: template_html(key.task)}.items():
        (out / name).write_text(text, encoding="ascii", newline="")
    return key


def study_results(study: Path, answers: Sequence[Path]) -> "Results":
    """Count the results files of a study, which is given by its folder or its key."""
    key = read_key(study / KEY if study.is_dir() else study)
    judgements = [judgement for path in answers for judgement in read_answers(path, key)]

    from rimeur.study.results import tally  # Loads SciPy, which an export does not need.

    return tally(judgements, key)


def _read_all(paths: Sequence[Path]) -> list[Poem]:
    return [poem for path in paths for file in _files(path) for poem in read_poems(file)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in (".json", ".txt"))
    if not files:
        raise RimeurError(f"{path} holds no .json or .txt file")
    return files
