"""The pixels of users' pictures. A battle holds only their ids, so that its turns stay small."""

import re
from hashlib import sha256

PREFIX = "picture:"
# The longer side of what is kept, in pixels.
SHIP_PX, MAP_PX = 512, 4096
FORMATS = ("PNG", "JPEG", "WEBP")

_ID = re.compile(PREFIX + "[0-9a-f]{16}")
# An id is a digest, so it means the same in every battle and never goes stale.
_pictures: dict[str, bytes] = {}


def keep(content: bytes) -> str:
    """Put an encoded picture in this process's album, and give its id."""
    id = PREFIX + sha256(content).hexdigest()[:16]
    _pictures[id] = content
    return id


def kept_picture(id: str) -> bytes | None:
    return _pictures.get(id)


def ids_in(text: str) -> set[str]:
    """The pictures that a hull, or a battle's JSON, names."""
    return set(_ID.findall(text))
