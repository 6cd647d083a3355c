"""Real trouble with disks."""

import os
from contextlib import contextmanager

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="it provokes the trouble in a POSIX way")


@contextmanager
def no_file_over(size):
    """As on a full disk that copies on write, even bytes that a file already has may be refused."""
    import resource

    was = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, was[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, was)
