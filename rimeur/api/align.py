"""Building, saving and scoring t-tables. Building and scoring need the `align` extra."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from rimeur.data.corpus import read_pairs
from rimeur.errors import RimeurError
from rimeur.evaluation.alignment import AlignmentScore, GoldSentence, score_alignments
from rimeur.nmt.ttable import TTable


def build_table(corpora: Sequence[Path], dictionary: Path | None = None) -> TTable:
    """Align `french<TAB>english` files. The dictionary's rows have a third column, the part of speech."""
    require_extra()
    from rimeur.nmt.link_counts import count_links
    from rimeur.nmt.table_estimate import estimate_table

    entries = list(read_pairs(dictionary)) if dictionary else []
    counts = count_links((pair for path in corpora for pair in read_pairs(path)), entries)
    table = estimate_table(counts, entries)
    if not table.entries:
        raise RimeurError("the parallel text is too small: no translation in it can be trusted")
    return table


def score_table(table: TTable, gold: Sequence[GoldSentence]) -> AlignmentScore:
    """Align the gold sentences with the table's help. The table learns nothing from them."""
    require_extra()
    from rimeur.nmt.aligner import align_with_table

    return score_alignments(align_with_table(table, [(s.french, s.english) for s in gold]), gold)


def check_output(path: Path, *, overwrite: bool) -> None:
    """Refuse a place where a table should not or cannot be saved, before minutes are spent on it."""
    if path.suffix != ".npz":
        raise RimeurError(f"a t-table's name must end in .npz: {path}")
    if path.is_dir():
        raise RimeurError(f"{path} is a folder")
    if path.exists() and not overwrite:
        raise RimeurError(f"{path} exists; --force replaces it")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise RimeurError(f"cannot write {path}: {path.parent} is not a writable folder")


def require_extra() -> None:
    if missing := [name for name in ("eflomal", "lemminflect") if find_spec(name) is None]:
        raise RimeurError(f"aligning needs {' and '.join(missing)}: install Rimeur with its extra, rimeur[align]")
