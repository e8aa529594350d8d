cimport cython

cdef double CHEAP

@cython.final
cdef class CheapRegion:
    cdef const unsigned char[::1] tiles
    cdef const double[::1] costs
    cdef int stride, top, left, bottom, right
    cdef double saving, other_cost
    cdef bint is_useful

    @cython.locals(cell=int, row=int, col=int)
    cdef void _enclose(self, int first, int stop, double most) noexcept
    @cython.locals(down=int, direct=double)
    cdef double estimate(self, int cell, int goal) noexcept nogil
    @cython.locals(row=int, col=int, down=int)
    cdef inline double _to_box(self, int cell) noexcept nogil
    cdef inline double _octile(self, int down, int across) noexcept nogil
