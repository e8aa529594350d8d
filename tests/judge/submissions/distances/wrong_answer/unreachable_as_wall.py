"""Prints -1 for floor out of reach."""

import sys
from collections import deque

with open(sys.argv[1]) as file:
    grid = file.read().splitlines()
rows, cols = len(grid), len(grid[0])
start = next((row, line.index("s")) for row, line in enumerate(grid) if "s" in line)
steps = {start: 0}
queue = deque([start])
while queue:
    row, col = queue.popleft()
    for r, c in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)):
        if r >= 0 and grid[r][c] != "b" and (r, c) not in steps:
            steps[r, c] = steps[row, col] + 1
            queue.append((r, c))
for r in range(rows):
    numbers = (-1 if grid[r][c] == "b" else steps.get((r, c), -1) for c in range(cols))
    print("".join(f"{number:4} " for number in numbers))
