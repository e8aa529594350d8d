cimport cython

ctypedef Py_ssize_t Index

cdef int ON_PATH

@cython.locals(
    state="unsigned char[::1]", stack="int[::1]", cell=Index, count=Index, touched=Index, index=Index
)
cpdef Index cut_vertices(
    const unsigned char[::1] tiles, const int[::1] offsets, Index start,
    const unsigned char[::1] steps, const int[::1] goals, int[::1] found,
)

@cython.locals(cell=Index, index=Index)
cdef void _mark(
    const unsigned char[::1] tiles, const int[::1] offsets, Index start,
    const unsigned char[::1] steps, const int[::1] goals, unsigned char[::1] state,
) noexcept nogil

@cython.locals(depth=Index, total=Index, cell=Index, down=Index, right=Index, neighbour=Index, found=Index)
cdef Index _flood(
    unsigned char[::1] state, Index stride, bint has_diagonals, Index first, int[::1] stack
) noexcept nogil
