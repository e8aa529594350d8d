"""Where one more monster saves the most treasure. A *haul* is the treasure that is collected."""

from mazekit.monster.linear import collect_treasure
from mazekit.monster.placement import Placement, best_placements, place_monster, placement_map
