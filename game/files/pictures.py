"""Users' pictures, read as hulls and as backdrops. Pillow is imported only once there is one to read."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from game.engine.battle import MapPicture
from game.files.reading import LARGEST_FILE, TOO_LARGE, BadFile, Fault, beside
from game.space.album import FORMATS, MAP_PX, SHIP_PX, keep
from game.space.hulls import traced_hull

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
MOST_PIXELS = 100_000_000
NOSES = {"up": 270, "right": 0, "down": 90, "left": 180}


class _File(NamedTuple):
    """A file as it is now: once it is changed, it is read again."""

    path: Path
    stamp: tuple[int, ...]


def picture_hull(path: Path, nose: float) -> str:
    """A value for `Ship.hull`. `nose` is in degrees clockwise from the right. Raises BadFile."""
    return _hull(_file(path), nose % 360)


def ship_picture(path: Path) -> "Image":
    """The ship as it lies in its file, reduced and without its background. It is shared. Raises BadFile."""
    return _ship(_file(path))


def map_picture(path: Path) -> MapPicture:
    """A value for `Battle.picture`. Raises BadFile."""
    return _backdrop(_file(path))


@contextmanager
def picture_named(namer: Path | None, name: str, place: str) -> Iterator[Path]:
    """The picture that a file names. Whatever is wrong with it is a Fault at that place."""
    if namer is None:
        raise Fault(place, f"“{name}” must lie beside a file. Save this first.")
    path = beside(namer, name, place)
    try:
        yield path
    except BadFile as error:
        raise Fault(place, str(error).replace(str(path), f"“{name}”", 1)) from error


def _file(path: Path) -> _File:
    try:
        status = path.stat()
    except OSError as error:
        raise BadFile(f"{path}: it cannot be read: {error.strerror}.") from error
    if not path.is_file():
        raise BadFile(f"{path}: it is not a file. Pick a PNG, JPEG or WebP picture.")
    if status.st_size > LARGEST_FILE:
        raise BadFile(f"{path}: it is {TOO_LARGE}.")
    return _File(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


@lru_cache(4096)
def _hull(file: _File, nose: float) -> str:
    from game.files.cutouts import cut_out

    if not (ship := cut_out(_ship(file), nose)):
        raise BadFile(f"{file.path}: it is blank, or all background. Pick a picture with a ship in it.")
    image, corners = ship
    return traced_hull(_kept(image, "PNG", compress_level=3), corners)


@lru_cache(8)
def _ship(file: _File) -> "Image":
    from game.files.cutouts import without_background

    # There is room to spare, since the ship may fill little of its picture.
    image = _read(file.path, SHIP_PX * 2, trim=True)
    image = image if image.mode == "RGBA" else without_background(image)
    return image.crop(image.getbbox())


@lru_cache(64)
def _backdrop(file: _File) -> MapPicture:
    image = _read(file.path, MAP_PX)
    if image.mode == "RGBA":
        id = _kept(image, "WEBP", quality=92, method=0)
    else:
        id = _kept(image, "JPEG", quality=92, subsampling=0)
    return MapPicture(id=id, aspect=image.width / image.height)


def _kept(image: "Image", format: str, **options: Any) -> str:
    # Nothing but pixels is passed on: a photo's tags can say where it was taken.
    image.info.clear()
    image.save(content := BytesIO(), format, **options)
    return keep(content.getvalue())


def _read(path: Path, most: int, trim: bool = False) -> "Image":
    """Upright and at most `most` pixels long: RGBA if any of it is clear, else RGB."""
    from PIL import ImageOps

    with _opened(path) as image:
        shrink = min(most / max(image.size), 1)
        image.draft(None, (max(int(image.width * shrink), 1), max(int(image.height * shrink), 1)))
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):
            # Converting would clip 16-bit grey rather than scale it.
            image = image.point(lambda level: level / 257 + 0.5)
            image.info.pop("transparency", None)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if image.mode == "RGBA" and not any(image.getchannel("A").histogram()[:128]):
        image = image.convert("RGB")
    elif image.mode == "RGBA" and trim:
        image = image.crop(image.getbbox())
    image.thumbnail((most, most))
    return image


@contextmanager
def _opened(path: Path) -> Iterator["Image"]:
    from PIL import Image, UnidentifiedImageError

    too_large = BadFile(
        f"{path}: it is over {MOST_PIXELS // 1_000_000} megapixels, the most that a picture may be. "
        "Make it smaller."
    )
    try:
        # Pillow warns of sizes that are within our limit, and of odd tags that do no harm.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            yield image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise BadFile(f"{path}: it is not a PNG, JPEG or WebP picture. Save it as one of those.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None)
        problem = f"it cannot be read: {cause}." if cause else "it is damaged or cut short. Save it again."
        raise BadFile(f"{path}: {problem}") from error
