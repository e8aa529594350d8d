cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

@cython.locals(left=int, cell=Py_ssize_t)
cpdef void scatter(
    unsigned char[::1] tiles, int old, const unsigned char[::1] choices, int wanted, SplitMix64 rng
) noexcept

@cython.locals(cell=Py_ssize_t)
cpdef Py_ssize_t find_nth(const unsigned char[::1] tiles, int tile, int skip) noexcept nogil

@cython.locals(
    stride=Py_ssize_t, row=Py_ssize_t, cell=Py_ssize_t, floor=int, down=Py_ssize_t, middle=Py_ssize_t
)
cpdef void smooth(
    const unsigned char[::1] before, Py_ssize_t rows, Py_ssize_t cols, unsigned char[::1] after
) noexcept
