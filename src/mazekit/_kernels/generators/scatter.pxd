cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

@cython.locals(left=int, cell=Py_ssize_t)
cpdef void scatter(
    unsigned char[::1] tiles, int old, const unsigned char[::1] choices, int wanted, SplitMix64 rng
) noexcept

@cython.locals(cell=Py_ssize_t)
cpdef Py_ssize_t find_nth(const unsigned char[::1] tiles, int tile, int skip) noexcept nogil
