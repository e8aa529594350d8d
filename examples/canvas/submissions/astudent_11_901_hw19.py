#!/usr/bin/env python3
"""Right: the distances, one ring of cells at a time."""

import sys

with open(sys.argv[1]) as file:
    rows = file.read().splitlines()
tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
steps = {cell: -1 for cell in tiles if tiles[cell] == "b"}
ring, distance = {cell for cell in tiles if tiles[cell] == "s"}, 0
while ring:
    steps |= dict.fromkeys(ring, distance)
    beside = {cell for r, c in ring for cell in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1))}
    ring, distance = (beside & tiles.keys()) - steps.keys(), distance + 1
for r, row in enumerate(rows):
    print("".join(f"{steps.get((r, c), len(tiles) + 1):4} " for c in range(len(row))))
