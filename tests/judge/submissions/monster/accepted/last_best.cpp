// Breaks ties by the last best cell in row order.
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

static int collect(const std::string& tiles, int cols, int start) {
    std::vector<char> seen(tiles.size());
    std::queue<int> queue;
    queue.push(start);
    seen[start] = true;
    int total = 0;
    for (; !queue.empty(); queue.pop()) {
        const int at = queue.front(), beside[] = {at - cols, at + 1, at + cols, at - 1};
        if (std::isdigit(tiles[at])) total += tiles[at] - '0';
        bool smells = false;
        for (int next : beside) smells |= tiles[next] == 'm';
        if (smells) continue;
        for (int next : beside)
            if (tiles[next] != '#' && !seen[next]) seen[next] = true, queue.push(next);
    }
    return total;
}

int main() {
    int rows, cols, best = -1, least = 0;
    std::cin >> rows >> cols;
    std::string tiles;
    for (std::string row; std::cin >> row;) tiles += row;
    const int start = tiles.find('p');
    for (int at = 0; at < rows * cols; at++) {
        const int gap = std::abs(at - start);
        if (tiles[at] != '.' || gap == 1 || gap == cols) continue;
        tiles[at] = 'm';
        const int total = collect(tiles, cols, start);
        tiles[at] = '.';
        if (best < 0 || total <= least) best = at, least = total;
    }
    std::cout << best / cols << ' ' << best % cols << '\n' << least << '\n';
}
