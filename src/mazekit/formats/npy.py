"""NumPy's `.npy` files, read without NumPy. An array of objects, a pickle, is refused."""

import ast
import re
import struct
from itertools import chain
from math import prod

from mazekit.errors import MazeError
from mazekit.formats import any_symbols
from mazekit.formats.legend import Legend
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.codes import Codes
from mazekit.formats.text.grid import TextGrid
from mazekit.grid import require_size

MAGIC = b"\x93NUMPY"
_STRUCT_CODES = {
    "b1": "?",
    "i1": "b",
    "i2": "h",
    "i4": "i",
    "i8": "q",
    "f2": "e",
    "f4": "f",
    "f8": "d",
    "u1": "B",
    "u2": "H",
    "u4": "I",
    "u8": "Q",
    "S1": "B",
    "U1": "I",
}
_AT_ONCE = 1 << 16


def read(data: bytes, legend: Legend) -> ParsedMaze:
    dtype, is_by_columns, shape, body = _header(data)
    if "O" in dtype:
        raise MazeError("this array holds Python objects, which are pickled and unsafe to open")
    if not re.fullmatch("[<>|]..", dtype) or dtype[1:] not in _STRUCT_CODES:
        raise MazeError(f"an array of {dtype[:40]} is no maze; save numbers or single characters")
    sides = shape if len(shape) == 2 else [side for side in shape if side != 1]
    if len(sides) != 2:
        raise MazeError(f"a maze is an array of 2 dimensions, but this one has the shape {shape}")
    rows, cols = sides
    require_size(rows, cols)
    codes = Codes()
    text = _symbols(body, dtype, prod(shape), codes)
    if is_by_columns:
        text = "".join([text[row::rows] for row in range(rows)])
    return any_symbols.read(TextGrid(text, cols, names=codes.names), legend)


def _header(data: bytes) -> tuple[str, bool, tuple[int, ...], memoryview]:
    first = 10 if data[6:7] == b"\1" else 12
    stop = first + int.from_bytes(data[8:first], "little")
    try:
        if not data.startswith(MAGIC) or stop > 1 << 16:
            raise ValueError
        header = ast.literal_eval(data[first:stop].decode())
        shape = tuple(map(int, header["shape"]))
        return str(header["descr"]), bool(header["fortran_order"]), shape, memoryview(data)[stop:]
    except (ValueError, SyntaxError, TypeError, KeyError, OverflowError, RecursionError):
        raise MazeError("this is not a NumPy .npy file, or its header is damaged") from None


def _symbols(body: memoryview, dtype: str, count: int, codes: Codes) -> str:
    order, code = dtype[0].replace("|", "<"), _STRUCT_CODES[dtype[1:]]
    size = struct.calcsize(order + code)
    if len(body) != count * size:
        raise MazeError(f"the array needs {count * size} bytes, but the file has {len(body)}")
    values = chain.from_iterable(
        struct.unpack_from(f"{order}{min(_AT_ONCE, count - first)}{code}", body, first * size)
        for first in range(0, count, _AT_ONCE)
    )
    try:
        tokens = map(chr, values) if dtype[1] in "SU" else values
        return "".join(map(codes.__getitem__, tokens))
    except (ValueError, OverflowError):
        raise MazeError("the array holds a character that does not exist") from None
