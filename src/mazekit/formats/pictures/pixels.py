"""From an image file to black and white pixels, whatever its colour mode."""

import io
import warnings
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from mazekit.errors import MazeError
from mazekit.formats.pictures.masks import at_least
from mazekit.grid import MAX_CELLS

# Pillow can open many more, but runs other programs for some of those.
_FILE_TYPES = ("PNG", "GIF", "JPEG", "BMP", "TIFF", "WEBP", "PPM")
_LIMIT = f"too large: the limit is {MAX_CELLS} pixels (2^26)"


class Pixels(NamedTuple):
    """A picture as it would look on white paper."""

    grey: Image.Image  # with the file's own `info`
    rgb: Image.Image | None  # only if the file may have colour

    def colour(self) -> Image.Image:
        return self.rgb or self.grey.convert("RGB")


def decode(data: bytes) -> Pixels:
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of large sizes and odd tags
            image = Image.open(io.BytesIO(data), formats=_FILE_TYPES)
            if image.width * image.height > MAX_CELLS:
                raise MazeError(f"a {image.width}x{image.height} image is {_LIMIT}")
            ImageOps.exif_transpose(image, in_place=True)
            grey, rgb = _grey(image), _rgb(image)
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise MazeError(f"the image is {_LIMIT}") from None
    except UnidentifiedImageError:
        raise MazeError(f"this is a broken image, or none of {', '.join(_FILE_TYPES)}") from None
    except Exception as error:  # Pillow's decoders raise all kinds, and promise none
        raise MazeError(f"this is a broken image: {error}") from None
    grey.info = image.info
    return Pixels(grey, rgb)


def _rgb(image: Image.Image) -> Image.Image | None:
    if image.mode[0] in "1LIF":
        return None
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    rgba, rgb = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    rgb.paste(rgba, mask=rgba)
    return rgb


def _grey(image: Image.Image) -> Image.Image:
    if image.mode == "LAB":
        return image.getchannel("L")
    if image.mode[0] in "IF":  # more than 8 bits, which Pillow would clip and not scale
        wide = image.convert("I").convert("F") if image.mode != "F" else image
        lightest = wide.getextrema()[1]
        assert isinstance(lightest, float)
        scale = 255 / lightest if lightest > 0 else 0
        return wide.point(lambda shade: shade * scale).convert("L")
    if image.has_transparency_data:  # as it would look on white paper
        rgba, grey = image.convert("RGBA"), Image.new("L", image.size, 255)
        grey.paste(rgba.convert("L"), mask=rgba.getchannel("A"))
        return grey
    return image.convert("L")


def black_and_white(grey: Image.Image) -> Image.Image:
    """Split at the middle grey, or between the extremes of a picture that is all on one side."""
    shades = [shade for shade, count in enumerate(grey.histogram()) if count]
    darkest, lightest = shades[0], shades[-1]
    is_faint = darkest < lightest and not darkest < 128 <= lightest
    return at_least(grey, (darkest + lightest + 1) // 2 if is_faint else 128)


def pale_threshold(counts: list[int]) -> int | None:
    """Give the threshold for a histogram, if much of the wall is lighter than the middle grey.

    This is Otsu's method: the split that makes the variance between the two sides greatest.
    """
    below, sums = [0, *accumulate(counts)], [0, *accumulate(n * s for s, n in enumerate(counts))]
    variances = {
        shade: (sums[-1] * below[shade] - sums[shade] * below[-1]) ** 2
        / (below[shade] * (below[-1] - below[shade]))
        for shade in range(256)
        if 0 < below[shade] < below[-1]
    }
    threshold = max(variances, key=variances.__getitem__, default=0)
    pale, dark = counts[128:threshold] or [0], below[128]
    # The blur round dark walls is spread over many shades, and is less than the walls are.
    return threshold if dark and (sum(pale) > dark or 3 * max(pale) > dark) else None
