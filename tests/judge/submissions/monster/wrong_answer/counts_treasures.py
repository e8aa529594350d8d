"""Counts the treasures, whatever they are worth."""

rows, cols = map(int, input().split())
grid = {(row, col): tile for row in range(rows) for col, tile in enumerate(input())}
start = next(cell for cell in grid if grid[cell] == "p")


def beside(row, col):
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def collect(monster):
    tiles, total, marked, bag = {**grid, monster: "m"}, 0, set(), [start]
    while bag:
        cell = bag.pop()
        if cell in marked or tiles[cell] in "#m":
            continue
        marked.add(cell)
        total += tiles[cell].isdigit()
        if all(tiles[near] != "m" for near in beside(*cell)):
            bag += beside(*cell)
    return total


legal = [cell for cell in grid if grid[cell] == "." and cell not in beside(*start)]
best = min(legal, key=collect)
print(*best)
print(collect(best))
