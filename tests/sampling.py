"""Decorators that run a seeded test twice: on a small sample, and among the slow tests on a full one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

# The same characters as Hypothesis's default, which it takes seconds to work out in a fresh clone.
ANY_CHARACTER = st.characters(exclude_categories=["Cs"])


def sample_sizes(quick, full):
    """Gives the test the argument `count`."""
    sizes = [pytest.param(quick, id="quick"), pytest.param(full, id="full", marks=pytest.mark.slow)]
    return pytest.mark.parametrize("count", sizes)


def for_any(*strategies):
    """Like Hypothesis's `given`, with 25 examples and then 200. The test can take no fixtures."""

    def decorate(test):
        @sample_sizes(25, 200)
        def run(count):
            settings(max_examples=count)(given(*strategies)(test))()

        return run

    return decorate
