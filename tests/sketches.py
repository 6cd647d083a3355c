"""Pictures for the tests."""

from PIL import Image, ImageDraw

GREEN, ORANGE = (0, 200, 0), (255, 128, 0)
# An arrowhead 200 long with a notch in its tail, nose up, on a sheet 300 by 320.
CORNERS = [(150, 50), (230, 250), (150, 190), (70, 250)]
# The same on a hull one unit long, and its area there: a triangle less its notch.
HULL = [(0.5, 0), (-0.5, 0.4), (-0.2, 0), (-0.5, -0.4)]
AREA = 0.8 * 1 / 2 - 0.8 * 0.3 / 2


def arrowhead(background=None):
    """Green, with an orange patch to starboard and a white one amidships."""
    image = Image.new("RGB" if background else "RGBA", (300, 320), background or (0, 0, 0, 0))
    pen = ImageDraw.Draw(image)
    pen.polygon(CORNERS, GREEN)
    pen.rectangle((170, 170, 195, 200), ORANGE)
    pen.rectangle((140, 110, 160, 130), "white")
    return image


def chart(size=(400, 200)):
    """Red, green, blue and white quarters, in reading order."""
    image = Image.new("RGB", (2, 2))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, path, *args, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, *args, **options)
    return path
