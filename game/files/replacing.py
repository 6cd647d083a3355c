"""Putting a file in its place all at once, so that a crash leaves the old one or the new."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = ".coruscate-{}.new"
# In seconds. No write takes so long.
_ABANDONED_AFTER = 3600


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden draft to write, which then takes the place of `path`. Raises OSError."""
    # Through a link, it is the file that is replaced.
    path = Path(os.path.realpath(path))
    draft = path.with_name(_DRAFT.format(os.getpid()))
    for left in path.parent.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if left == draft or left.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                left.unlink()
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
