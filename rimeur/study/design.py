"""Laying a study out: which pages there are, in what order, and which text stands on which side."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, cycle
from random import Random

from rimeur.errors import RimeurError
from rimeur.poem import Poem
from rimeur.study.key import Item, Key
from rimeur.study.material import Passage, stanzas_with_french, whole_poems
from rimeur.study.tasks import COMPARE, FRENCH, Task


@dataclass(frozen=True)
class Page:
    item: Item
    versions: tuple[str, ...]
    """What each of the item's systems wrote."""
    french: str = ""

    def swapped(self) -> "Page":
        return Page(replace(self.item, systems=self.item.systems[::-1]), self.versions[::-1], self.french)


def design_study(
    task: Task, systems: Mapping[str, Sequence[Poem]], french: Sequence[Poem] = (), *, seed: int = 0, checks: int = 0
) -> tuple[Key, list[Page]]:
    """The key, and the pages in the order of its items."""
    random = Random(seed)
    groups = _groups(task, systems, french)
    identical = tuple(page.item for group in groups for page in group if _is_identical(page))
    groups = [_balanced([page for page in group if not _is_identical(page)], random) for group in groups]
    judged = [page for group in groups for page in group]
    if not judged:
        raise RimeurError("there is nothing to judge: the systems wrote the same for every stanza")
    if not 0 <= checks <= len(judged):
        raise RimeurError(f"the number of attention checks must be from 0 to {len(judged)}, the number of pages")
    answers = cycle(random.sample(list(task.options), len(task.options)))
    check_pages = [_check(task, page, next(answers)) for page in random.sample(judged, checks)]
    pages = _interleaved([*groups, check_pages], random)

    # Both names begin with a letter, so that no spreadsheet takes them for numbers or dates.
    study = "s" + hashlib.sha256(ascii((task.name, seed, pages)).encode()).hexdigest()[:10]
    items = {f"p{number}": page.item for number, page in enumerate(pages, 1)}
    return Key(study, task, seed, tuple(systems), items, identical), pages


def _groups(task: Task, systems: Mapping[str, Sequence[Poem]], french: Sequence[Poem]) -> list[list[Page]]:
    """The pages of each system, or of each pair of systems."""
    size = 2 if task is COMPARE else 1
    if len(systems) < size:
        raise RimeurError(f"{task.name} needs {size} or more systems")
    if FRENCH in task.panels:
        passages = stanzas_with_french(systems, french)
    elif french:
        raise RimeurError(f"{task.name} shows no French: leave out --french")
    else:
        passages = {name: whole_poems(poems) for name, poems in systems.items()}
    return [_side_by_side({name: passages[name] for name in names}) for names in combinations(systems, size)]


def _side_by_side(passages: Mapping[str, list[Passage]]) -> list[Page]:
    if len({len(each) for each in passages.values()}) > 1:
        counts = " and ".join(f"{name} has {len(each)}" for name, each in passages.items())
        raise RimeurError(f"the stanzas do not pair up: {counts}")
    pages = []
    for versions in zip(*passages.values(), strict=True):
        place, french = versions[0].place, versions[0].french
        if any(version.french != french for version in versions):
            raise RimeurError(f"{' and '.join(passages)} translate different French in {place}")
        pages.append(Page(Item(tuple(passages), place), tuple(version.text for version in versions), french))
    return pages


def _is_identical(page: Page) -> bool:
    return len(set(page.versions)) < len(page.versions)


def _balanced(pages: list[Page], random: Random) -> list[Page]:
    """Swap the sides of half the pages, and toss for the odd one."""
    swapped = set(random.sample(range(len(pages)), (len(pages) + random.randrange(2)) // 2))
    return [page.swapped() if index in swapped else page for index, page in enumerate(pages)]


def _interleaved(groups: Iterable[list[Page]], random: Random) -> list[Page]:
    """Shuffle, with each group spread evenly, so that no system meets more than its share of tired judges."""
    placed = [
        ((rank + random.random()) / len(group), page)
        for group in groups
        for rank, page in enumerate(random.sample(group, len(group)))
    ]
    return [page for _, page in sorted(placed, key=lambda pair: pair[0])]


def _check(task: Task, page: Page, answer: str) -> Page:
    """An ordinary page, but for an instruction in place of a line."""
    scope = " to every question" if len(task.questions) > 1 else ""
    instruction = f"To show that you are reading, answer “{task.options[answer]}”{scope}."

    def instructed(text: str) -> str:
        return "\n".join([*text.split("\n")[:-1], instruction])

    return Page(replace(page.item, expected=answer), tuple(map(instructed, page.versions)), page.french)
