cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

cdef unsigned char FLOOR, UNCARVED

@cython.locals(first=Py_ssize_t, room=Py_ssize_t, direction=int, step=int)
cpdef void walk_in(
    unsigned char[::1] tiles, const int[::1] offsets, unsigned char[::1] left_by, SplitMix64 rng
) noexcept
