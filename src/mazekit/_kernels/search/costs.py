"""Checking and copying the cells' costs, and adding them up along a route."""

from mazekit._kernels.buffers import Floats, Ints

from ..cython import nogil

MIN_COST, MAX_COST = 1e-100, 1e100  # so that no product loses digits, and no sum overflows


def copy_costs(
    given: Floats, width: int, corner: int, tiles: bytes, stride: int, padded: Floats
) -> tuple[float, int]:
    """Lay out a rectangle of costs like the tiles, from the index `corner`.

    Give the least cost on floor, and the position in `given` of the first bad one or -1.
    """
    least, fault = MAX_COST, -1
    with nogil:
        for row in range(len(given) // width - 1, -1, -1):
            for col in range(width - 1, -1, -1):
                cell = corner + row * stride + col
                padded[cell] = cost = given[row * width + col]
                # A wall is never entered, so it may hold the 0 or infinity that marks it.
                is_wall = tiles[cell] == 0
                in_range = (cost >= MIN_COST) & (cost <= MAX_COST)  # & does not branch
                if not in_range + (is_wall & (cost >= 0)):
                    fault = row * width + col
                least = min(least, cost + is_wall * MAX_COST)
    return least, fault


def sample_costs(
    given: Floats, width: int, corner: int, tiles: bytes, stride: int, sample: Floats
) -> int:
    """Take the first cost on floor from each of `len(sample)` parts of `given`, and count them."""
    count, parts = 0, min(len(sample), len(given))
    for part in range(parts):
        for index in range(len(given) * part // parts, len(given) * (part + 1) // parts):
            if tiles[corner + index // width * stride + index % width]:
                sample[count], count = given[index], count + 1
                break
    return count


def cost_of(steps: bytes, start: int, offsets: Ints, costs: Floats, diagonal_cost: float) -> float:
    """Add up the cost of a route, step by step as a search would."""
    total, cell = 0.0, start
    with nogil:
        for index in range(len(steps)):
            cell += offsets[steps[index]]
            cost = costs[cell] if len(costs) else 1
            total += cost * diagonal_cost if steps[index] >= 4 else cost
    return total
