"""Python runs this first in each process that `tests.served.environment` starts.

It takes out two things that are slow on purpose. `tests/casino/test_install.py` runs without it.
"""

import os

import argon2

_Parameters = argon2.Parameters
_LEAST_WORK = {"time_cost": 1, "memory_cost": 8, "parallelism": 1}


def _keep_priority(*arguments):
    """At their low priority, the back office and the worker would starve beside other tests."""
    raise PermissionError


argon2.Parameters = lambda **asked: _Parameters(**asked | _LEAST_WORK)
os.setpriority = _keep_priority
