cimport cython

cdef int FRINGE, SAFE, SMELLY

@cython.locals(cell=Py_ssize_t, direction=int)
cpdef void spread_smell(
    const unsigned char[::1] tiles, int monster, const int[::1] offsets, unsigned char[::1] ground
) noexcept

@cython.locals(taken=int, entered=int, cell=int, direction=int, neighbour=int)
cpdef int reach(
    unsigned char[::1] ground, const int[::1] offsets, int start, int[::1] bag,
    unsigned char[::1] came_by,
) noexcept

@cython.locals(total=int, place=Py_ssize_t)
cpdef int total_worth(const int[::1] cells, const unsigned char[::1] worth) noexcept
