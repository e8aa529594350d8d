"""Takes a true Look to mean that the way is open."""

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
            if beside not in routes and maze.Jump(cell) and maze.Look(way):
                routes[beside] = [*routes[cell], beside]
                queue.append(beside)
    maze.Submit(routes.get(goal))
