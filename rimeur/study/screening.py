"""Deciding which judgements count."""

from collections.abc import Sequence
from dataclasses import dataclass

from rimeur.study.answers import Judgement
from rimeur.study.key import Key

_REASONS = {
    "rejected": "rejected",
    "failed_judge": "from judges who failed a check",
    "incomplete": "incomplete",
    "duplicate": "duplicate",
    "attention_check": "attention checks",
}


@dataclass(frozen=True)
class Screening:
    """Each row that was read is either counted, or left out for one reason."""

    rows: int
    counted: int
    left_out: dict[str, int]
    judges: int
    failed_judges: list[str]
    unchecked_judges: int
    """Counted judges who met none of the study's attention checks."""
    anonymous: int
    """Counted judgements with no judge's name."""
    unjudged_pages: int

    def __str__(self) -> str:
        left_out = ", ".join(f"{count} {_REASONS[reason]}" for reason, count in self.left_out.items())
        warnings = {
            "Judges who failed a check": ", ".join(self.failed_judges),
            "Judges who met no check": self.unchecked_judges,
            "Judgements with no judge's name, which cannot be screened": self.anonymous,
            "Pages with no judgement": self.unjudged_pages,
        }
        return "\n".join(
            [
                f"Rows read: {self.rows}. Counted: {self.counted}. Judges counted: {self.judges}.",
                f"Left out: {left_out}.",
                *(f"{label}: {value}." for label, value in warnings.items() if value),
            ]
        )


def screen(judgements: Sequence[Judgement], key: Key) -> tuple[list[Judgement], Screening]:
    # A rejection also holds for the same row in an earlier download, and does not wipe out a failed check.
    rejected = {(each.item, each.judge, each.assignment) for each in judgements if each.rejected}
    checks = [each for each in judgements if key.items[each.item].expected and each.judge]
    failed = {each.judge for each in checks if not _passes(each, key)}

    kept = []
    seen = set()
    left_out = dict.fromkeys(_REASONS, 0)
    for each in judgements:
        identity = (each.item, each.judge, "" if each.judge else each.assignment)
        if (each.item, each.judge, each.assignment) in rejected:
            left_out["rejected"] += 1
        elif each.judge in failed:
            left_out["failed_judge"] += 1
        elif len(each.answers) < len(key.task.questions):
            left_out["incomplete"] += 1
        elif identity in seen:
            left_out["duplicate"] += 1
        else:
            seen.add(identity)
            if key.items[each.item].expected:
                left_out["attention_check"] += 1
            else:
                kept.append(each)

    judges = {each.judge for each in kept if each.judge}
    return kept, Screening(
        rows=len(judgements),
        counted=len(kept),
        left_out=left_out,
        judges=len(judges),
        failed_judges=sorted(failed),
        unchecked_judges=len(judges - {each.judge for each in checks}) if key.checks else 0,
        anonymous=sum(not each.judge for each in kept),
        unjudged_pages=len(key.items) - key.checks - len({each.item for each in kept}),
    )


def _passes(check: Judgement, key: Key) -> bool:
    return all(check.answers.get(question.name) == key.items[check.item].expected for question in key.task.questions)
