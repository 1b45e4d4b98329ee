import os
from itertools import count, islice

import pytest

from tables import cores
from tables.trail import prepared


def test_results_come_in_order_from_other_processes():
    done = list(cores.each(lambda n: (n * n, os.getpid()), range(50), processes=2))
    assert [square for square, _ in done] == [n * n for n in range(50)]
    assert os.getpid() not in {pid for _, pid in done}


def test_a_single_part_starts_no_process():
    assert list(cores.each(lambda _: os.getpid(), [1], processes=2)) == [os.getpid()]


def test_only_a_few_parts_are_taken_ahead():
    parts = count()
    assert list(islice(cores.each(abs, parts, processes=2), 3)) == [0, 1, 2]
    assert next(parts) < 12


def test_an_error_is_raised_in_its_turn():
    results = cores.each(lambda n: 6 // n, [3, 2, 0, 1], processes=2)
    assert list(islice(results, 2)) == [2, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_each_process_has_its_own_connection_and_ours_lives_on(database):
    def backend(_part=None):
        return prepared.run("SELECT pg_backend_pid()", [])[0][0]

    ours = backend()
    assert ours not in set(cores.each(backend, range(8), processes=2))
    assert backend() == ours
