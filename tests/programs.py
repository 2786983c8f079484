"""Outside programs that some tests need."""

import os
import shutil

import pytest


def missing(reason):
    """In CI a missing tool fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is not on PATH")
