"""Doing two pieces of work at once. Half of a search is array handling that one torch call cannot share out."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from threading import Event

import torch

_WORKERS = 2


def side_by_side[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], abandoned: Event | None = None
) -> Iterator[Result]:
    """Results in order, made little ahead of their use. The workers divide torch's threads between them.

    Work in hand is waited for, so long work should watch `abandoned`, which is set once no more results are wanted.
    """
    threads, rest = torch.get_num_threads(), iter(items)
    first = list(islice(rest, _WORKERS))
    items = chain(first, rest)
    if min(threads, len(first)) < _WORKERS:
        yield from map(work, items)
        return

    def take_share() -> None:
        torch.get_num_threads()  # A thread's first call into torch would overwrite what is set next.
        torch.set_num_threads(threads // _WORKERS)

    pool = ThreadPoolExecutor(_WORKERS, initializer=take_share)
    try:
        futures = (pool.submit(work, item) for item in items)
        waiting = deque(islice(futures, _WORKERS + 1))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(islice(futures, 1))
    finally:
        if abandoned:
            abandoned.set()
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)  # It is also the number that each new thread starts with.
