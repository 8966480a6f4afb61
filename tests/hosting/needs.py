"""What these tests need of the machine."""

import os
import sys

import pytest


def need(found, advice):
    """On a developer's machine a missing program is a skip. In CI it is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    return found


def need_linux():
    need(sys.platform == "linux", "This test needs Linux. On Windows, run it under WSL.")
