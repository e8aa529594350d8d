"""Plain twins of the two processor instructions that `search/bitmaps.pxd` defines in C."""


def lowest_bit(word: int) -> int:
    """Give the position of the lowest 1 in a word that is not 0: its count of trailing zeros."""
    return (word & -word).bit_length() - 1


def highest_bit(word: int) -> int:
    """Give the position of the highest 1 in a word that is not 0."""
    return word.bit_length() - 1
