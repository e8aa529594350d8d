"""Marks no cell, and queues a copy of the maze with each, so the queue grows without end."""

rows, cols = map(int, input().split())
tiles = "".join(input() for _ in range(rows)).ljust(1000 * 1000).encode()
queue = [(tiles.index(b"p"), tiles)]
for at, maze in queue:
    beside = (at - cols, at + 1, at + cols, at - 1)
    queue += [(near, bytearray(maze)) for near in beside if maze[near] != ord("#")]
