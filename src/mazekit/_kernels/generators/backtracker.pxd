cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

cdef unsigned char FLOOR, UNCARVED

@cython.locals(depth=int, room=int, ways=int, count=int, direction=int, is_uncarved=int, step=int)
cpdef void backtrack(
    unsigned char[::1] tiles, const int[::1] offsets, int first, int[::1] stack, SplitMix64 rng
) noexcept
