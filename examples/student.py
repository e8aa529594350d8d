"""One more monster, with one mistake. The walk-through for students finds it."""

rows, cols = map(int, input().split())
grid = {(row, col): tile for row in range(rows) for col, tile in enumerate(input())}
start = next(cell for cell in grid if grid[cell] == "p")


def beside(row, col):
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def collect(monster):
    total, marked, bag = 0, set(), [start]
    while bag:
        cell = bag.pop()
        if cell in marked or grid[cell] == "#":
            continue
        marked.add(cell)
        smells = any(near == monster or grid[near] == "m" for near in beside(*cell))
        if grid[cell].isdigit() and not smells:
            total += int(grid[cell])
        if not smells:
            bag += beside(*cell)
    return total


legal = [cell for cell in grid if grid[cell] == "." and cell not in beside(*start)]
best = min(legal, key=collect)
print(*best)
print(collect(best))
