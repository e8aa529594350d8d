cimport cython

ctypedef Py_ssize_t Index

@cython.final
cdef class Components:
    cdef readonly int[::1] labels, sizes
    cdef readonly int count
    cdef bint cuts_corners

    @cython.locals(cell=Index)
    cdef void _label_all(
        self, const unsigned char[::1] tiles, Index stride, unsigned char[::1] unseen, int[::1] stack
    ) noexcept
    @cython.locals(best=int, label=int, cell=Index, labels="int[::1]", cells="unsigned char[::1]")
    cpdef bytearray largest(self)

@cython.locals(size=int, depth=Index, cell=Index)
cdef int _flood_fill(
    unsigned char[::1] unseen, Index stride, Index first, int[::1] stack, int[::1] labels, int label,
    bint corners,
) noexcept nogil

cdef Index _push(unsigned char[::1] unseen, int[::1] stack, Index depth, Index cell) noexcept nogil

@cython.locals(edges=Index, cell=Index)
cpdef Index count_edges(const unsigned char[::1] is_open, Index stride) noexcept nogil

@cython.locals(dead_ends=Index, cell=Index, exits=int)
cpdef Index count_dead_ends(const unsigned char[::1] is_open, Index stride) noexcept nogil
