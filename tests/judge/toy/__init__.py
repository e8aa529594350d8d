"""A fourth problem, defined wholly outside `src/`: print how many cells the start can reach."""

from mazekit import distances
from mazekit.judge.checking import WrongAnswerError, numbers_in
from mazekit.judge.panels import beside, output_panel
from mazekit.judge.problem import Problem


class AreaProblem(Problem):
    name, format = "area", "goal"

    def solve(self, maze):
        field = distances(maze)
        cells = [(row, col) for row in range(maze.rows) for col in range(maze.cols)]
        return b"%d\n" % sum(field[cell] is not None for cell in cells)

    def judge(self, maze, answer, text):
        if numbers_in(text) != [int(answer)]:
            raise WrongAnswerError("wrong area", f"the start reaches {int(answer)} cells")
        return answer

    def compare(self, maze, output):
        return beside(["expected", self.solve(maze).decode().strip()], output_panel(output))


PROBLEM = AreaProblem()
