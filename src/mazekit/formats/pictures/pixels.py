"""The steps that Pillow does alone: opening a file, and undoing an exact enlargement."""

import io
import math
import re
import warnings
from typing import Any, TypeAlias

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from mazekit.errors import MazeError
from mazekit.formats.pictures import chunk
from mazekit.grid import IS_OPEN, MAX_CELLS, Grid

Box: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom

# Pillow can open many more, but runs other programs for some of those.
_FILE_TYPES = ("PNG", "GIF", "JPEG", "BMP", "TIFF", "WEBP", "PPM", "AVIF")
_LONGEST_SIDE = 1 << 16  # Pillow pays for each row, so a thin picture costs more than its pixels
_TOO_LARGE = f"too large: the limits are {MAX_CELLS} pixels (2^26), and {_LONGEST_SIDE} a side"
_ONE_GAP = re.compile(rb"\0+([^\0]+)\0+")


def decode(data: bytes) -> Image.Image:
    """Give a picture as it would look on white paper, in the mode L or RGB."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of large sizes and odd tags
            image = Image.open(io.BytesIO(data), formats=_file_types(data))
            require_size(image, has_own_maze=chunk.KEY in image.info)
            ImageOps.exif_transpose(image, in_place=True)
            picture = _on_paper(image)
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise MazeError(f"the image is {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise MazeError(f"this is a broken image, or none of {', '.join(_FILE_TYPES)}") from None
    except Exception as error:  # Pillow's decoders raise all kinds, and promise none
        raise MazeError(f"this is a broken image: {error}") from None
    picture.info = image.info
    return picture


def require_size(image: Image.Image, has_own_maze: bool = False) -> None:
    is_long = max(image.size) > _LONGEST_SIDE and not has_own_maze
    if is_long or image.width * image.height > MAX_CELLS:
        raise MazeError(f"a {image.width}x{image.height} image is {_TOO_LARGE}")


def _file_types(data: bytes) -> tuple[str, ...]:
    """Leave out AVIF unless the file may be one. Pillow fails on a name that it does not have."""
    if data[4:8] != b"ftyp":
        return _FILE_TYPES[:-1]
    if ".avif" not in Image.registered_extensions():
        raise MazeError("this Pillow cannot open AVIF or HEIF; save the picture as a PNG")
    return _FILE_TYPES[-1:]


def _on_paper(image: Image.Image) -> Image.Image:
    if image.mode == "LAB":
        return image.getchannel("L")
    if image.mode[0] in "IF":  # more than 8 bits, which Pillow would clip and not scale
        wide = image.convert("I").convert("F") if image.mode != "F" else image
        lightest = wide.getextrema()[1]
        assert isinstance(lightest, float)
        scale = 255 / lightest if lightest > 0 else 0
        return wide.point(lambda shade: shade * scale).convert("L")
    if image.has_transparency_data:
        rgba, paper = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        paper.paste(rgba, mask=rgba)
        return paper
    return image.convert("L" if image.mode in "1L" else "RGB")


def largest_squares(floor: Image.Image) -> tuple[Image.Image, Box]:
    """Give a pixel for each of the largest squares that fit a mask, and the box that they fill."""
    floor = floor.crop(box := _without_margin(floor))
    size = 2
    while size <= (common := math.gcd(*floor.size)):
        if common % size == 0:
            cells = floor.reduce(size)
            if not any(cells.histogram()[1:255]) and _is_enlargement(floor, cells):
                floor = cells
                continue
        size += 1
    return floor, box


def _is_enlargement(floor: Image.Image, cells: Image.Image) -> bool:
    enlarged = cells.resize(floor.size, Image.Resampling.NEAREST)
    return not ImageChops.difference(floor, enlarged).getbbox()


def _without_margin(floor: Image.Image) -> Box:
    """Give the box of an outer wall with a gap at the top and one at the bottom, or else all."""
    whole = (0, 0, *floor.size)
    inner = floor.crop(box := ImageOps.invert(floor).getbbox() or whole)
    sides = (inner.crop((col, 0, col + 1, inner.height)) for col in (0, inner.width - 1))
    rows = (inner.crop((0, row, inner.width, row + 1)).tobytes() for row in (0, inner.height - 1))
    has_gaps = all(0 < 2 * len(gap_in(row)) < inner.width for row in rows)
    return box if has_gaps and not any(side.getbbox() for side in sides) else whole


def gap_in(row: bytes) -> range:
    """Give the columns of a row's gap, or none unless the row is a wall with just one."""
    gap = _ONE_GAP.fullmatch(row)
    return range(*gap.span(1)) if gap else range(0)


def has_few_squares(floor: Image.Image) -> bool:
    """Say whether few cells of the floor start an open square, as when it is one cell wide."""
    pairs = ImageChops.darker(floor, floor.crop((1, 0, floor.width + 1, floor.height)))
    squares = ImageChops.darker(pairs, pairs.crop((0, 1, floor.width, floor.height + 1)))
    return 5 * squares.histogram()[255] < floor.histogram()[255]


def image_of(mask: Any) -> Image.Image:
    """Turn a NumPy mask into Pillow's kind."""
    return Image.fromarray(mask).convert("L")


def grid_from(floor: Image.Image) -> Grid:
    return Grid(floor.height, floor.width, ImageOps.expand(floor, 1).tobytes().translate(IS_OPEN))
