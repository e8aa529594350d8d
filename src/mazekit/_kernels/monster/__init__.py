"""The linear method for one more monster. docs/algorithms.md explains it and draws its terms."""

# A cell's state in a search. Those that can still be entered are odd, and entering adds 1.
BLOCKED = 0  # a wall or a monster
SAFE = 1
REGION = 2  # safe, and reached
SMELLY = 3
FRINGE = 4  # smelly, and reached
