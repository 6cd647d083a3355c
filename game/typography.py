"""Text as it comes when it is copied from a book."""

import unicodedata
from collections.abc import Callable
from itertools import chain, count

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("✕✖⨯", "×")
    | dict.fromkeys("⁄∕", "/")
    | {"\u200b": "", "\u00ad": ""}
)
# What a table hangs on a figure, to point to a note.
FOOTNOTES = "*†‡§¶!#^"


def plainly(text: str) -> str:
    """In small letters, with plain spaces, dashes and digits."""
    if not text.isascii():
        # Made plain, “2½” and “10³” would read as other numbers.
        keep = any(unicodedata.category(letter) == "No" for letter in text)
        text = unicodedata.normalize("NFC" if keep else "NFKC", text).translate(_PLAIN)
    return " ".join(text.lower().split())


def unused_name(name: str, is_taken: Callable[[str], object]) -> str:
    """The name itself if it is free, and else with the next free number in place of its own."""
    stem = name.rstrip("0123456789").rstrip()[:66] or name
    return next(one for one in chain([name], (f"{stem} {n}" for n in count(2))) if not is_taken(one))
