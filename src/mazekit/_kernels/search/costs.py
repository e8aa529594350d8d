"""Taking in and adding up the costs of cells."""

from mazekit._kernels.buffers import Floats, Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

ROOT_TWO = 2**0.5
MIN_COST, MAX_COST = 1e-100, 1e100  # so that no product loses digits, and no sum overflows


class CostCopier:
    """Copies costs into the layout of the tiles. `least` is then the least on any floor."""

    def __init__(self) -> None:
        self.least = MAX_COST

    def copy(self, given: Floats, tiles: bytes, cols: int, ringed: Floats) -> int:
        """Return the place in `given` of the first cost that cannot be used, or else -1."""
        least, fault = MAX_COST, -1
        with nogil:
            for row in range(len(given) // cols - 1, -1, -1):
                for col in range(cols - 1, -1, -1):
                    cell = (row + 1) * (cols + 2) + col + 1
                    ringed[cell] = cost = given[row * cols + col]
                    # A wall is never entered, so it may hold the 0 or infinity that marks it.
                    is_wall = tiles[cell] == 0
                    if not ((cost >= MIN_COST) & (cost <= MAX_COST)) + (is_wall & (cost >= 0)):
                        fault = row * cols + col
                    least = min(least, cost + is_wall * MAX_COST)
        self.least = least
        return fault


def cost_of(steps: bytes, start: int, offsets: Ints, costs: Floats) -> float:
    """Add up the cost of a route, step by step as a search would."""
    total, cell = 0.0, start
    with nogil:
        for place in range(len(steps)):
            cell += offsets[steps[place]]
            cost = costs[cell] if len(costs) else 1
            total += cost * ROOT_TWO if steps[place] >= 4 else cost
    return total
