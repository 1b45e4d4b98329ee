"""Taking some of the cases where a test is the same for each and they are many."""

import os


def some(cases, one_in, start=0):
    """Every `one_in`th case, or all of them with PITBOOK_EVERY_CASE=1."""
    cases = list(cases)
    return cases if os.environ.get("PITBOOK_EVERY_CASE") else cases[start % one_in :: one_in]
