"""The symbols of the named formats that are grids. A letter may be in either case."""

# `other` holds the symbols that have no role in a legend: treasure, and Pacman's food.
SYMBOLS = {  # in the order of detection
    "goal": {"wall": "#", "floor": " ", "start": "S", "goal": "X"},
    "puzzle": {"wall": "#", "floor": ". ", "start": "S", "goal": "EGX"},
    "cs50": {"wall": "#", "floor": " ", "start": "A", "goal": "B"},
    "treasure": {"wall": "#", "floor": ".", "start": "p", "monster": "m", "other": "123456789"},
    "bricks": {"wall": "bc", "floor": " ", "start": "s"},  # MazeGen writes some walls as `c`
    "pacman": {"wall": "%", "floor": " o", "start": "P", "monster": "G1234", "other": "."},
    "numbers": {"wall": "1", "floor": "0"},
}
SWAPPED_NUMBERS = {"wall": "0", "floor": "1"}  # never detected


def in_either_case(symbols: str) -> set[str]:
    return set(symbols + symbols.swapcase())


ALPHABETS = {name: in_either_case("".join(roles.values())) for name, roles in SYMBOLS.items()}
