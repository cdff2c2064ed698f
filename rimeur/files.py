"""Reading and writing users' files."""

import gzip
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rimeur.errors import RimeurError


def stream_lines(path: Path) -> Iterator[str]:
    """Yield the lines of a UTF-8 corpus or table, gzipped or not, without holding it in memory."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for line in file:
                yield line.rstrip("\n")
    except UnicodeDecodeError:
        raise RimeurError(f"{path} is not UTF-8 text") from None
    except (OSError, EOFError) as error:
        raise RimeurError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` in one step, so a kill never leaves half a file."""
    scratch = path.with_name(f".partial.{path.name}")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
