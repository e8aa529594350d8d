"""A right answer to `distances`, found one ring of cells at a time."""

import sys
from pathlib import Path

lines = Path(sys.argv[1]).read_text().splitlines()
tiles = {(y, x): tile for y, line in enumerate(lines) for x, tile in enumerate(line)}
far = len(tiles) + 1
table = {cell: -1 if tile == "b" else far for cell, tile in tiles.items()}
ring, steps = {cell for cell, tile in tiles.items() if tile == "s"}, 0
while ring:
    table.update(dict.fromkeys(ring, steps))
    around = {(y + dy, x + dx) for y, x in ring for dy, dx in ((-1, 0), (0, 1), (1, 0), (0, -1))}
    ring, steps = {cell for cell in around if table.get(cell) == far}, steps + 1
for y, line in enumerate(lines):
    print(*(f"{table[y, x]:4}" for x in range(len(line))), "")
