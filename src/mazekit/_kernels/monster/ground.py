"""The states of a cell in a search of a treasure maze."""

# The states that can still be entered are odd, and entering a cell adds 1 to its state.
BLOCKED = 0  # a wall or a monster
SAFE = 1
REGION = 2  # safe, and reached
SMELLY = 3
FRINGE = 4  # smelly, and reached
