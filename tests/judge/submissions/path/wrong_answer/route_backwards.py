"""Hands in the route from the goal to the start."""

from collections import deque

from maze import Direction, Maze

with Maze() as maze:
    start, goal = maze.Position(), maze.Goal()
    routes = {start: [start]}
    queue = deque([start])
    while queue and goal not in routes:
        cell = queue.popleft()
        for way in Direction:
            beside = cell.Beside(way)
            if beside not in routes and maze.Jump(cell) and maze.Move(way):
                routes[beside] = [beside, *routes[cell]]
                queue.append(beside)
    maze.Submit(routes.get(goal))
