"""Always goes on from the cell that is nearest the goal."""

from collections import deque

from maze import Direction, Maze

with Maze() as maze:
    start, goal = maze.Position(), maze.Goal()
    routes = {start: [start]}
    queue = deque([start])
    while queue and goal not in routes:
        cell = min(queue, key=lambda at: abs(at.row - goal.row) + abs(at.col - goal.col))
        queue.remove(cell)
        for way in Direction:
            beside = cell.Beside(way)
            if beside not in routes and maze.Jump(cell) and maze.Move(way):
                routes[beside] = [*routes[cell], beside]
                queue.append(beside)
    maze.Submit(routes.get(goal))
