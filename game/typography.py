"""Text as it comes when it is copied from a book."""

import unicodedata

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
