"""Keeps a hand on the wall, and so goes round for ever where that does not lead to the goal."""

from maze import Direction, Maze

with Maze() as maze:
    ways, facing, goal = list(Direction), 0, maze.Goal()
    while maze.Position() != goal:
        facing = (facing + (1 if maze.Move(ways[facing]) else -1)) % 4
