"""Shapes in a mask of walls: its pieces, the maze among captions and frames, and its gaps."""

from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import cc3d
import numpy as np
from numpy.typing import NDArray

from mazekit.formats.pictures.pixels import has_few_squares, image_of
from mazekit.grid import Cell

Array: TypeAlias = NDArray[Any]
Area: TypeAlias = tuple[slice, slice]  # rows and columns

_WALLED, _SOLID = 0.65, 0.85  # the share of an outline that is wall, with few gaps and with many
_FEW_GAPS = 4


class Pieces:
    """The connected components of a mask. Label 0 is the background, and has no size."""

    def __init__(self, mask: Array, connectivity: Literal[4, 8] = 8) -> None:
        mask = np.ascontiguousarray(mask)
        self.labels: Array = cc3d.connected_components(mask, connectivity=connectivity)

    @cached_property
    def _statistics(self) -> Any:
        return cc3d.statistics(self.labels, no_slice_conversion=True)

    @cached_property
    def sizes(self) -> Array:
        return np.append(0, self._statistics["voxel_counts"][1:]).astype(int)

    @cached_property
    def boxes(self) -> Array:
        """Each piece's first row, the row after its last, and the same for its columns."""
        boxes = self._statistics["bounding_boxes"][1:, :4].astype(int) + np.array([0, 1, 0, 1])
        return np.pad(boxes, ((1, 0), (0, 0)))

    @cached_property
    def lengths(self) -> Array:
        """The longer side of each piece."""
        return np.asarray((self.boxes[:, 1::2] - self.boxes[:, ::2]).max(1))


class Outline(NamedTuple):
    wall: Array  # with barriers across the margin, so that no route goes round the outside
    gaps: list[list[Cell]]
    is_walled: bool


def bounds(mask: Array) -> Area:
    """Give the least area that holds all of a mask, or the whole of one that is empty."""
    rows, cols = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    if not len(rows):
        return whole_of(mask)
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def whole_of(mask: Array) -> Area:
    return slice(0, mask.shape[0]), slice(0, mask.shape[1])


def dilated(values: Array, reach: int) -> Array:
    """Give the greatest value within `reach` of each place, along every axis."""
    values = values.copy()
    for lines in (values, values.T)[: values.ndim]:
        covered = 0
        while step := min(covered + 1, reach - covered):
            np.maximum(lines[step:], lines[:-step], out=lines[step:])
            np.maximum(lines[:-step], lines[step:], out=lines[:-step])
            covered += step
    return values


def maze_area(wall: Array) -> Area | None:
    """Give the rectangle of the outer wall round the longest walls, if there is one."""
    found, edges = Pieces(wall), _edge_of(wall)
    lengths = np.bincount(found.labels[edges], minlength=len(found.sizes))
    longest = [label for label in np.argsort(-lengths)[:12] if lengths[label]]
    # A frame counts only if what it holds has no outer wall of its own.
    unframed = [label for label in longest if not _is_frame(found, label, longest)]
    for pieces in filter(None, dict.fromkeys([tuple(unframed), tuple(longest)])):
        best, most = None, _WALLED
        # Gaps may cut small pieces off the wall, and captions are small.
        shares = lengths[[*pieces]] / lengths[pieces[0]]
        for count in dict.fromkeys([sum(shares > 0.02), sum(shares > 0.3)]):
            mask = np.isin(np.arange(len(lengths)), pieces[:count])[found.labels]
            # Arrows and figures may touch the outer wall, whose lines are long.
            rows, cols = (np.flatnonzero(2 * n >= n.max()) for n in (mask.sum(1), mask.sum(0)))
            area = slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)
            least = max(0.3 * lengths.sum(), 0.75 * lengths[[*pieces[:count]]].sum())
            holds_most = np.count_nonzero(edges[area]) > least
            if holds_most and (share := _share_of_outer_wall(wall, mask, area)) > most:
                best, most = area, share + 0.03
        if best:
            return best
    return None


def _is_frame(found: Pieces, label: int, others: list[int]) -> bool:
    """Say whether a piece surrounds one of the others, and has nothing of its own in its middle."""
    top, bottom, left, right = box = found.boxes[label]
    down, across = (bottom - top) // 5, (right - left) // 5
    surrounds = ((found.boxes[others] - box) * (1, -1, 1, -1) > 0).all(1).any()
    middle = found.labels[top + down : bottom - down, left + across : right - across]
    return surrounds and label not in middle


def _share_of_outer_wall(wall: Array, chosen: Array, area: Area) -> float:
    """Give the share of an area's border that is wall, or 0 if it is only a line within a maze."""
    side = min(wall[area].shape)
    border = _border(wall[area], depth=1 + side // 100)  # a wall may be ragged or a little aslant
    reach = 1 + (side > 60) + side // 40
    rows, cols = (slice(span.start, span.stop + 2 * reach) for span in area)
    crossings = _count_runs(_border(np.pad(chosen, reach)[rows, cols]))
    is_solid = border.mean() > _SOLID and crossings <= 3  # arrows may touch it
    return border.mean() if is_solid or (_count_runs(border) <= _FEW_GAPS and not crossings) else 0


def _count_runs(ring: Array) -> int:
    return int(np.sum(ring & ~np.roll(ring, 1)))


def _border(wall: Array, depth: int = 1) -> Array:
    """Go clockwise round the border, and say where there is wall within `depth` of it."""
    return np.concatenate([np.rot90(wall, turn)[:depth].any(0) for turn in range(4)])


def _edge_of(mask: Array) -> Array:
    """Keep the pixels of a mask that are beside one outside it."""
    padded = np.pad(mask, 1)
    inner = padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    return np.asarray(mask & ~inner)


def _perimeter(mask: Array) -> int:
    return int(np.count_nonzero(_edge_of(mask)))


def has_narrow_corridors(wall: Array) -> bool:
    return min(wall.shape) > 2 and has_few_squares(image_of(~wall))


def is_negative(wall: Array) -> bool:
    """Say whether the floor runs all round, as it does when a maze's outer wall is taken for it."""
    ring = _border(wall[bounds(~wall)])
    return bool(_count_runs(ring) <= 2 and ring.mean() < 0.25)


def outline(wall: Array, area: Area | None) -> Outline:
    """Find the gaps in the outer wall, which is the border of the `area` or has any other shape."""
    inside = np.zeros_like(wall)
    if area:
        inside[area] = True
    elif _perimeter(wall) > 4 * min(wall[bounds(wall)].shape):  # or it has no inner walls
        inside = _silhouette(wall)
    if not inside.any():
        return Outline(wall, [], False)
    # Only floor that leads into the maze makes a gap. A dent in the outer wall does not.
    floor, edge = Pieces(inside & ~wall, 4), _edge_of(inside)
    openings = edge.copy()
    openings[edge] = (floor.sizes > floor.sizes.sum() / 20)[floor.labels[edge]]
    found = Pieces(openings)
    share, count = 1 - found.sizes.sum() / np.count_nonzero(edge), len(found.sizes) - 1
    is_solid, has_few_gaps = share > _SOLID, share > _WALLED and count <= _FEW_GAPS
    # A margin one cell wide may well be a corridor, in a maze that has no outer wall.
    is_corridor = has_narrow_corridors(inside | wall) and (_border(wall).any() or not is_solid)
    if is_corridor or not (is_solid or has_few_gaps):
        return Outline(wall, [], False)
    cells, labels = np.argwhere(openings), found.labels[openings]
    gaps = [[*map(Cell._make, cells[labels == n + 1].tolist())] for n in range(min(count, 99))]
    if count > 1 and not inside.all():
        # The margin stays floor, since an end may lie in it, but each gap has its own part.
        nearest = _nearest_gap(gaps, wall.shape)
        wall = wall | (~inside & (nearest != dilated(nearest, 1)))
    return Outline(wall, sorted(gaps), True)


def _nearest_gap(gaps: list[list[Cell]], shape: tuple[int, ...]) -> Array:
    """Number each cell by its nearest gap, in steps along rows and columns."""
    keys = np.full(shape, 1 << 30, np.int32)  # 256 times the distance, plus the gap's number
    for number, gap in enumerate(gaps):
        keys[tuple(np.transpose(gap))] = number
    for lines in (keys, keys[::-1], keys.T, keys.T[::-1]):
        ramp = 256 * np.arange(len(lines), dtype=np.int32)[:, None]
        lines -= ramp
        np.minimum.accumulate(lines, out=lines)
        lines += ramp
    return keys.astype(np.uint8)


def _silhouette(wall: Array) -> Array:
    """Close the corridors and the gaps, and give the largest shape, if it is full of walls."""
    edges, within = _edge_of(~wall), wall[bounds(wall)]
    corridor = 2 * np.count_nonzero(~within) / max(_perimeter(~within), 1)
    reach = int(min(2.5 * corridor, min(wall.shape) / 2)) // 2
    pad = reach + 1
    spaces = Pieces(~dilated(np.pad(wall, pad), reach), 4).labels
    closed = Pieces(~dilated(spaces == spaces[0, 0], reach)[pad:-pad, pad:-pad], 4)
    shape: Array = closed.labels == max(closed.sizes.argmax(), 1)
    inner = np.count_nonzero(edges & shape)
    # A building on a map is no maze, and there a route may go round the outside.
    return np.asarray(shape & (inner > max(1.5 * _perimeter(shape), np.count_nonzero(edges) / 3)))
