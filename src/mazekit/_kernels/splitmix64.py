"""SplitMix64 (Steele, Lea and Flood, 2014): a random number generator, O(1) for each draw."""

MASK = 0xFFFFFFFFFFFFFFFF
GAMMA = 0x9E3779B97F4A7C15
FIRST_MIX = 0xBF58476D1CE4E5B9
SECOND_MIX = 0x94D049BB133111EB


class SplitMix64:
    """Gives the same numbers on every platform, compiled or not. `seed` is from 0 to 2**64 - 1."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def bits(self) -> int:
        """Draw 64 random bits."""
        self.state = mixed = (self.state + GAMMA) & MASK
        mixed = ((mixed ^ mixed >> 30) * FIRST_MIX) & MASK
        mixed = ((mixed ^ mixed >> 27) * SECOND_MIX) & MASK
        return mixed ^ mixed >> 31

    def below(self, bound: int) -> int:
        """Draw a number from 0 to `bound - 1`, for a bound of at most 2**28."""
        return ((self.bits() >> 28) * bound) >> 36
