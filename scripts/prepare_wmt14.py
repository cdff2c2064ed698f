"""Fetch WMT14 French-English and your own song pairs into the folder that scripts/recipes/paper.toml reads.

    python scripts/prepare_wmt14.py OUT --songs SONGS.tsv [...]

The archives (several gigabytes) are saved in OUT/downloads; any that is already there is not fetched again.
A songs file has one `french<TAB>english` line of lyrics a row, in song order.
"""

import argparse
import gzip
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.request import urlretrieve

from rimeur.cli.running import run
from rimeur.data.corpus import read_pairs
from rimeur.files import replacing, stream_lines

SITE = "https://www.statmt.org"
TRAINING = {
    "wmt13/training-parallel-europarl-v7.tgz": "training/europarl-v7.fr-en.{}",
    "wmt13/training-parallel-commoncrawl.tgz": "commoncrawl.fr-en.{}",
    "wmt13/training-parallel-un.tgz": "un/undoc.2000.fr-en.{}",
    "wmt14/training-parallel-nc-v9.tgz": "training/news-commentary-v9.fr-en.{}",
    "wmt10/training-giga-fren.tar": "giga-fren.release2.fixed.{}.gz",
}
DEVELOPMENT = {"wmt14/dev.tgz": "dev/newstest2013.{}"}
_WIDEST_RATIO = 2.5


def prepare(arguments: argparse.Namespace) -> None:
    for path in arguments.songs:  # A bad row is reported before hours of downloading.
        sum(1 for _ in read_pairs(path))
    downloads = arguments.out / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    _write(arguments.out / "songs.tsv.gz", (row for path in arguments.songs for row in stream_lines(path)))
    _write(arguments.out / "newstest2013.tsv.gz", _rows(DEVELOPMENT, downloads))
    _write(arguments.out / "wmt14.tsv.gz", _rows(TRAINING, downloads))


def _rows(archives: dict[str, str], downloads: Path) -> Iterator[str]:
    for address, member in archives.items():
        archive = downloads / Path(address).name
        if not archive.exists():
            with replacing(archive) as scratch:
                urlretrieve(f"{SITE}/{address}", scratch)
        for french, english in zip(*(_lines(archive, member.format(side)) for side in ("fr", "en")), strict=True):
            if french and english and 1 / _WIDEST_RATIO < len(french) / len(english) < _WIDEST_RATIO:
                yield f"{french}\t{english}"


def _lines(archive: Path, member: str) -> Iterator[str]:
    """Split on line feeds alone: these files hold stray carriage returns, which would shift one side."""
    with tarfile.open(archive) as tar, tar.extractfile(member) as file:
        for line in gzip.GzipFile(fileobj=file) if member.endswith(".gz") else file:
            yield " ".join(line.decode(errors="replace").split())


def _write(path: Path, rows: Iterable[str]) -> None:
    with replacing(path) as scratch, gzip.open(scratch, "wt", encoding="utf-8", compresslevel=3) as file:
        file.writelines(f"{row}\n" for row in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--songs", type=Path, nargs="+", required=True)
    parser.set_defaults(run=prepare)
    raise SystemExit(run(parser, None))
