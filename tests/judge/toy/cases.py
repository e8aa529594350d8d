from mazekit.judge.recipes import drawn, generated

USUAL = {
    "corridors": generated("goal", 9, 9),
    "two-rooms": drawn("#########", "#S  #   #", "#   #   #", "#  X#   #", "#########"),
}
HARD = {}
