"""Build the shipped tables of cipai patterns, character readings and PoetryDiffusion's tone and rhyme classes.

python scripts/build_songci_tables.py DATA/songci
"""

import argparse
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from rimeur.evaluation.songci_check import CLASSES_FILE
from rimeur.files import replacing, stream_lines
from rimeur.fsa.cipai import PATTERNS_FILE, TONE_SIGNS, CipaiLine, Repeat, clauses, shown_repeat
from rimeur.fsa.scheme import numbered
from rimeur.rhyme.chinese import HAN, LEVEL, NO_TONE, OBLIQUE, READINGS_FILE, Reading

Pattern = list[CipaiLine]
Books = dict[str, list[Reading]]

# The Cilin parts each of these Pingshui rhymes between two groups.
SPLIT_RHYMES = {"九佳", "十灰", "十三元", "十贿", "十三阮", "九泰", "十卦", "十一队", "十四愿"}
# Well-known names that the digitised books leave out, and fragments that they list by mistake.
MORE_ALIASES = {
    "一剪梅": "一翦梅",
    "一斛珠": "醉落魄",
    "六幺令": "六么令",
    "南歌子": "南柯子",
    "唐多令": "南楼令",
    "多丽": "绿头鸭",
    "如梦令": "忆仙姿 宴桃源",
    "忆江南": "梦江南",
    "念奴娇": "百字令 壶中天",
    "扫地游": "扫花游",
    "摸鱼儿": "摸鱼子 迈陂塘",
    "木兰花令": "木兰花",
    "江城子": "江神子",
    "满庭芳": "满庭霜",
    "玉楼春": "木兰花",
    "蝶恋花": "凤栖梧 鹊踏枝",
    "贺新郎": "贺新凉",
    "采桑子": "丑奴儿",
    "阮郎归": "醉桃源",
    "鹧鸪天": "思佳客",
    "齐天乐": "台城路",
}
FALSE_ALIASES = {"凤凰", "凤凰台上", "男同久"}
PAPER_TONES = {"PING": LEVEL, "ZE": OBLIQUE}
PAPER_NO_RHYME = "16"
# Poets put about one character in twenty against the pattern, so a share well above that shows a true reading.
USUAL_SHARE = 0.2
ENOUGH_TONES, ENOUGH_RHYMES = 8, 3


@dataclass
class Usage:
    """How often a character stands where a pattern fixes the tone, and where it fixes the rhyme."""

    tones: Counter[int] = field(default_factory=Counter)
    rhymes: Counter[Reading] = field(default_factory=Counter)


def pattern_of(record: dict[str, Any]) -> Pattern:
    """Lines are cut as in the model poem: `pattern` has notes among its tones, and 仄韵 is both a tone and a mark."""
    example = re.sub(f"[^{HAN}，。、？！]", "□", record["example"])
    texts, marks = zip(*clauses(example), strict=True)
    ends = list(accumulate(map(len, texts)))
    signs = re.findall("[句韵叶叠重]", "".join(record["pattern"]))
    tones = list(record["tones"])
    rhyme_groups: list[list[int]] = []
    for places in record["rhyme_groups"]:
        if max(places) < 0:  # Rhymes in the opposite tone, parted from the group that they answer.
            rhyme_groups[-1] += places
        else:
            rhyme_groups.append(places)
    group_at = {abs(place): n for n, places in enumerate(rhyme_groups) for place in places}
    if ends[-1] != len(tones) or not {place + 1 for place in group_at} <= set(ends):
        raise ValueError(f"{record['cipai']} {record['variant']}: the model poem does not fit the pattern")
    for first, *others in rhyme_groups:
        for place in others:
            if tones[abs(place)] == "中":
                tones[abs(place)] = tones[first] if place > 0 else "平仄".replace(tones[first], "")
    groups = numbered([group_at.get(end - 1) for end in ends])
    lines: Pattern = []
    for n, (text, end) in enumerate(zip(texts, ends, strict=True)):
        line = CipaiLine("".join(tones[end - len(text) : end]), marks[n], groups[n])
        if len(signs) == len(texts) and signs[n] in "叠重":
            repeat = shown_repeat(texts, n, [other for other in range(n) if groups[other] == groups[n]])
            line = replace(line, repeat=repeat if repeat and tones_allow(repeat, line, lines) else None)
        lines.append(line)
    return lines


def tones_allow(repeat: Repeat, line: CipaiLine, earlier: Pattern) -> bool:
    pairs = zip(line.tones[-repeat.length :], earlier[repeat.line].tones[-repeat.length :], strict=True)
    return all(set(pair) != {"平", "仄"} for pair in pairs)


def read_patterns(folder: Path) -> tuple[dict[str, list[Pattern]], dict[str, list[str]]]:
    """Each cipai's variants, the Qinding Cipu's first, and its aliases."""
    patterns, aliases = defaultdict(list), {}
    records = map(json.loads, stream_lines(folder / "cipu.jsonl.gz"))
    for record in sorted(records, key=lambda record: (record["book"] != "qinding", record["variant"])):
        name = record["cipai"]
        patterns[name].append(pattern_of(record))
        aliases[name] = sorted({*record["aliases"], *MORE_ALIASES.get(name, "").split()} - FALSE_ALIASES)
    return patterns, aliases


def read_cilin(folder: Path) -> Books:
    cilin = defaultdict(list)
    for rhyme, sections in enumerate(json.loads((folder / "cilin_rhyme.json").read_bytes()).values(), 1):
        for section, characters in sections.items():
            for character in dict.fromkeys(characters):
                cilin[character].append(Reading(LEVEL if section == "平声" else OBLIQUE, rhyme))
    return dict(cilin)


def read_pingshui(folder: Path, cilin: Books) -> tuple[Books, Books]:
    """The readings that follow from the Pingshui rhymes, and those that may where a rhyme is split."""
    sure: Books = defaultdict(list)
    possible: Books = defaultdict(list)
    for section, rhymes in json.loads((folder / "pingshui_rhyme.json").read_bytes()).items():
        tone = LEVEL if "平" in section else OBLIQUE
        for name, characters in rhymes.items():
            votes = Counter(r for character in characters for r in cilin.get(character, ()) if r.tone == tone)
            found = [reading for reading, _ in votes.most_common(2 if name in SPLIT_RHYMES else 1)]
            for character in characters:
                sure[character].append(Reading(tone, 0) if name in SPLIT_RHYMES else found[0])
                possible[character] += found
    return dict(sure), dict(possible)


def fitted_poems(
    path: Path, patterns: dict[str, list[Pattern]], aliases: dict[str, list[str]], cilin: Books
) -> Iterator[tuple[list[str], Pattern]]:
    """The poems whose lines have the lengths of a variant of their cipai, each with the variant nearest in tone."""
    shapes = defaultdict(list)
    for name, variants in patterns.items():
        for pattern in variants:
            for known_as in (name, *aliases[name]):
                shapes[known_as, *(len(line.tones) for line in pattern)].append(pattern)
    for row in stream_lines(path):
        name, _, poem = row.partition("|")
        texts = [text for text, _ in clauses(poem)]
        if fitting := shapes.get((name, *map(len, texts))):
            heard = [{"中", *(TONE_SIGNS[r.tone] for r in cilin.get(c, ()))} for c in "".join(texts)]
            fits = [sum(map(set.__contains__, heard, "".join(line.tones for line in v))) for v in fitting]
            yield texts, fitting[fits.index(max(fits))]


def count_usage(poems: Iterable[tuple[list[str], Pattern]], cilin: Books) -> dict[str, Usage]:
    usage: dict[str, Usage] = defaultdict(Usage)
    for texts, pattern in poems:
        groups = defaultdict(list)
        for text, line in zip(texts, pattern, strict=True):
            for character, sign in zip(text, line.tones, strict=True):
                if tone := TONE_SIGNS.index(sign):
                    usage[character].tones[tone] += 1
            if line.group is not None:
                groups[line.group].append((text[-1], TONE_SIGNS.index(line.tones[-1])))
        for endings in groups.values():
            for character, tone in endings:
                partners = [(other, its_tone) for other, its_tone in endings if other != character]
                votes = Counter(r.rhyme for other, t in partners for r in cilin.get(other, ()) if r.tone == t)
                for rhyme, count in votes.most_common(1):
                    if 2 * count > len(partners):
                        usage[character].rhymes[Reading(tone, rhyme)] += 1
    return usage


def ranked_readings(listed: list[Reading], possible: list[Reading], usage: Usage, paper_tone: int) -> list[Reading]:
    """The `listed` readings and what the poets add to them, the main one first, with the rare ones marked."""
    tones, rhymes = usage.tones, usage.rhymes
    well_known = tones.total() >= ENOUGH_TONES
    found = list(listed)
    for reading, count in rhymes.items():
        share = count / rhymes.total()
        if count >= ENOUGH_RHYMES and (share >= USUAL_SHARE if reading in possible else not listed and share > 0.5):
            found.append(reading)
    if well_known:
        found.append(Reading(tones.most_common(1)[0][0], 0))
    elif not found and paper_tone:
        found.append(Reading(paper_tone, 0))
    rhymed_tones = {reading.tone for reading in found if reading.rhyme}
    found = [reading for reading in dict.fromkeys(found) if reading.rhyme or reading.tone not in rhymed_tones]
    found.sort(key=lambda r: (tones[r.tone] * well_known, r.tone == paper_tone, rhymes[r]), reverse=True)

    def usual(reading: Reading) -> bool:
        first_of_tone = next(other for other in found if other.tone == reading.tone)
        tone_used = tones[reading.tone] >= USUAL_SHARE * tones.total() if well_known else reading.tone == found[0].tone
        rhyme_used = rhymes[reading] >= max(ENOUGH_RHYMES, USUAL_SHARE * rhymes.total())
        return tone_used and (reading == first_of_tone or rhyme_used)

    return [reading._replace(usual=usual(reading)) for reading in found]


def write(path: Path, rows: Iterable[str]) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(gzip.compress("".join(f"{row}\n" for row in rows).encode(), mtime=0))


def write_by_value(path: Path, values: dict[str, str]) -> None:
    """One row for each value, ending with the characters that have it."""
    characters: dict[str, str] = defaultdict(str)
    for character, value in sorted(values.items()):
        characters[value] += character
    write(path, (f"{value}\t{characters[value]}" for value in sorted(characters) if value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    patterns, aliases = read_patterns(folder)
    rows = []
    for name, variants in patterns.items():
        fields = (json.dumps([*map(astuple, lines)], ensure_ascii=False, separators=(",", ":")) for lines in variants)
        rows.append("\t".join([" ".join([name, *aliases[name]]), *fields]))
    write(PATTERNS_FILE, rows)

    columns = zip(*(stream_lines(folder / f"ci_{part}.txt") for part in ("vocab", "tone", "vowel")), strict=True)
    paper = {c: (tone, vowels.split()[0]) for c, tone, vowels in columns if re.fullmatch(f"[{HAN}]", c)}
    write_by_value(
        CLASSES_FILE, {c: f"{tone}\t{vowel * (vowel != PAPER_NO_RHYME)}" for c, (tone, vowel) in paper.items()}
    )
    paper_tones = {character: PAPER_TONES.get(tone, NO_TONE) for character, (tone, _) in paper.items()}

    cilin = read_cilin(folder)
    sure, possible = read_pingshui(folder, cilin)
    usage = count_usage(fitted_poems(folder / "ci_train_open.txt.gz", patterns, aliases, cilin), cilin)
    values = {}
    for c in filter(re.compile(f"[{HAN}]").fullmatch, {*cilin, *sure, *usage, *paper}):
        listed = cilin.get(c) or sure.get(c, [])
        found = ranked_readings(listed, possible.get(c, []), usage[c], paper_tones.get(c, NO_TONE))
        values[c] = "\t".join(f"{tone},{rhyme},{usual:d}" for tone, rhyme, usual in found)
    write_by_value(READINGS_FILE, values)


if __name__ == "__main__":
    main()
