"""Takes a monster's smell away with it, even where an old monster's was too."""

rows, cols = map(int, input().split())
grid = {(row, col): tile for row in range(rows) for col, tile in enumerate(input())}
start = next(cell for cell in grid if grid[cell] == "p")


def beside(row, col):
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


smelly = {near for cell in grid if grid[cell] == "m" for near in beside(*cell)}


def collect(monster):
    tiles, total, marked, bag = {**grid, monster: "m"}, 0, set(), [start]
    smelly.update(beside(*monster))
    while bag:
        cell = bag.pop()
        if cell in marked or tiles[cell] in "#m":
            continue
        marked.add(cell)
        total += int(tiles[cell]) if tiles[cell].isdigit() else 0
        if cell not in smelly:
            bag += beside(*cell)
    smelly.difference_update(beside(*monster))
    return total


legal = [cell for cell in grid if grid[cell] == "." and cell not in beside(*start)]
least, best = min((collect(cell), cell) for cell in legal)
print(*best)
print(least)
