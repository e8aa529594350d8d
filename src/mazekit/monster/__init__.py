"""Where one more monster saves the most treasure."""

from mazekit.monster.linear import collect_treasure
from mazekit.monster.placement import (
    METHODS,
    Placement,
    best_placements,
    place_monster,
    placement_map,
)

__all__ = [
    "METHODS",
    "Placement",
    "best_placements",
    "collect_treasure",
    "place_monster",
    "placement_map",
]
