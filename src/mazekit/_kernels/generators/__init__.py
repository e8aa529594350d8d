"""The inner loops of `generate`, and the tiles that they use while carving.

*Rooms* are the cells at odd rows and columns, and a *door* is the tile between two rooms. A
perfect maze is a spanning tree: every room, and just enough open doors to connect them.
"""

FRONTIER = 253  # an uncarved room beside a carved one
UNCARVED = 254  # a room that no passage has reached
DOOR = 255  # a door that is still shut
