"""What judges are shown and asked. No word here may hint at who or what wrote the verse."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    name: str
    prompt: str
    hint: str = ""


@dataclass(frozen=True)
class Task:
    name: str
    title: str
    instructions: str
    panels: Mapping[str, str]
    """The heading over each text, by its column in the batch."""
    questions: tuple[Question, ...]
    options: Mapping[str, str]
    """The label of each answer, by the value that the site records. A scale runs from worst to best."""

    def score(self, answer: str) -> int:
        return list(self.options).index(answer) + 1


FRENCH = "french"

RATE = Task(
    name="rate",
    title="Rate a translation",
    instructions="Read the French stanza and its English translation. Think of both the meaning and the sound.",
    panels={FRENCH: "French", "english": "English"},
    questions=(Question("rating", "How good is the translation, as poetry?"),),
    options={"very-bad": "Very bad", "bad": "Bad", "ok": "OK", "good": "Good", "very-good": "Very good"},
)

COMPARE = Task(
    name="compare",
    title="Compare two translations",
    instructions="Read the French stanza and both English translations. Think of both the meaning and the sound.",
    panels={FRENCH: "French", "first": "First translation", "second": "Second translation"},
    questions=(Question("preference", "Which translation is better, as poetry?"),),
    options={"first": "First", "second": "Second", "undecided": "Cannot decide"},
)

CRITERIA = Task(
    name="criteria",
    title="Rate a poem",
    instructions="Read the whole poem, then score it on each quality, from 1 (very poor) to 5 (very good).",
    panels={"poem": "Poem"},
    questions=(
        Question("fluency", "Fluency", "Is it grammatical, and does it read smoothly?"),
        Question("coherence", "Coherence", "Do its lines hold together as a whole?"),
        Question("meaningfulness", "Meaningfulness", "Does it have something to say?"),
        Question("poeticness", "Poeticness", "Does it have the images and the music of poetry?"),
    ),
    options={score: score for score in "12345"},
)

TASKS = {task.name: task for task in (RATE, COMPARE, CRITERIA)}
