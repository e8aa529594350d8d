"""Colouring cells. An ink is a byte that names a colour, and a layer holds one for each cell."""

from mazekit._kernels.buffers import Ints

# NumPy can write anything to a field, so only a value from 0 up to this counts as one.
TOO_LARGE = 1e15


def greatest(values: Ints) -> float:
    """Find the greatest value, or -1 if there is none. The values may be doubles."""
    most = -1.0
    for cell in range(len(values)):
        if most < values[cell] < TOO_LARGE:
            most = values[cell]
    return most if most >= 0 else -1.0


def shade(
    values: Ints, zero: float, unit: float, until: float, first: int, last: int, layer: bytearray
) -> None:
    """CellKind each cell whose value is from 0 to `until`. The values may be doubles.

    The value `zero` gets the ink `first`. Each `unit` past that, or part of one, adds an ink.
    """
    for cell in range(len(layer)):
        if 0 <= values[cell] <= until:
            units = (values[cell] - zero) / unit
            if units >= last - first:
                layer[cell] = last
            elif units > 0:
                whole = int(units)
                layer[cell] = first + whole + (whole < units)
            else:
                layer[cell] = first


def overpaint(layer: bytearray, coat: bytes, is_covered: bytes) -> None:
    """Copy every ink but 0 from `coat` to `layer`, wherever the ink there `is_covered`."""
    for cell in range(len(layer)):
        if coat[cell] and is_covered[layer[cell]]:
            layer[cell] = coat[cell]


def blend(
    layer: bytes,
    rows: int,
    cols: int,
    tall: int,
    wide: int,
    palette: bytes,
    weights: bytes,
    pixels: bytearray,
) -> None:
    """Give each block of `tall` by `wide` cells one RGB pixel: the weighted mean of its inks."""
    end = 0
    for block_row in range((rows + tall - 1) // tall):
        top = block_row * tall
        bottom = min(top + tall, rows)
        for block_col in range((cols + wide - 1) // wide):
            left = block_col * wide
            right = min(left + wide, cols)
            red = green = blue = count = 0
            for row in range(top, bottom):
                for col in range(left, right):
                    ink = layer[row * cols + col]
                    red += weights[ink] * palette[3 * ink]
                    green += weights[ink] * palette[3 * ink + 1]
                    blue += weights[ink] * palette[3 * ink + 2]
                    count += weights[ink]
            pixels[end] = red // count
            pixels[end + 1] = green // count
            pixels[end + 2] = blue // count
            end += 3
