cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

cdef unsigned char FLOOR, UNCARVED, WAITING

@cython.locals(waiting=int, place=int, room=int, ways=int, count=int, direction=int, neighbour=int)
cpdef void grow(
    unsigned char[::1] tiles, const int[::1] offsets, int first, int[::1] frontier, SplitMix64 rng
) noexcept
