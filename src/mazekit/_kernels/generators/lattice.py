"""The tiles of a perfect maze in the making.

Rooms lie at odd rows and columns, and a door stands between each two. Carving opens every room and
just enough doors to join them.
"""

WAITING = 253  # an uncarved room beside a carved one
UNCARVED = 254  # a room that no passage has reached
DOOR = 255  # a wall between two rooms
