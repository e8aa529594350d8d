"""What the ground of a treasure maze is to its player."""

# Odd ground can still be entered, and entering it adds 1.
BLOCKED = 0  # a wall or a monster
SAFE = 1
REGION = 2  # safe, and reached
SMELLY = 3
FRINGE = 4  # smelly, and reached
