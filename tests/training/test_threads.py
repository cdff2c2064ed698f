import threading
from itertools import count

import pytest
import torch

from rimeur.training.threads import side_by_side


@pytest.fixture(autouse=True)
def two_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


def test_two_items_are_worked_at_once_and_come_in_order():
    meeting = threading.Barrier(2, timeout=30)

    def work(item):
        meeting.wait()
        return item, torch.get_num_threads()

    assert list(side_by_side(work, range(6))) == [(item, 1) for item in range(6)]
    assert torch.get_num_threads() == 2


def test_it_works_little_ahead_and_stops_when_closed():
    begun = []
    results = side_by_side(begun.append, count())
    next(results)
    results.close()
    assert max(begun) <= 2


def test_a_failure_comes_after_the_results_before_it():
    results = side_by_side(lambda item: 1 / item, [2, 1, 0, 4])
    assert [next(results), next(results)] == [0.5, 1]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_work_in_hand_is_told_when_it_is_abandoned():
    abandoned, begun, told = threading.Event(), threading.Event(), []

    def work(item):
        if item == 0:
            begun.wait(30)
        else:
            begun.set()
            told.append(abandoned.wait(30))

    results = side_by_side(work, range(2), abandoned)
    next(results)
    results.close()
    assert told == [True]
