"""Keeps the default run short: of many like cases, most run only with `-m slow`."""

import pytest


def mostly_slow(names, *always):
    return [name if name in always else pytest.param(name, marks=pytest.mark.slow) for name in names]
