// Depth-first, trying west first, so it breaks ties another way. It takes a cell again whenever it
// finds a shorter way there.
#include <map>
#include <vector>

#include "maze.hpp"

int main(int, char** argv) {
    Maze maze(argv[1]);
    const Cell goal = maze.Goal();
    std::vector<Cell> route{maze.Position()}, best;
    std::vector<int> untried{4};
    std::map<Cell, size_t> shortest{{route[0], 1}};
    while (!route.empty()) {
        const Cell cell = route.back();
        if (cell == goal) best = route;
        if (untried.back() == 0 || (!best.empty() && route.size() + 1 >= best.size())) {
            route.pop_back();
            untried.pop_back();
            continue;
        }
        const Direction way = DIRECTIONS[--untried.back()];
        const Cell beside = cell.Beside(way);
        if (shortest.count(beside) && shortest[beside] <= route.size() + 1) continue;
        if (maze.Position() != cell) maze.Jump(cell);
        if (!maze.Move(way)) continue;
        route.push_back(beside);
        untried.push_back(4);
        shortest[beside] = route.size();
    }
    maze.Submit(best);
}
