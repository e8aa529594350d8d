cimport cython

@cython.final
cdef class DepthFirst:
    cdef const unsigned char[::1] tiles
    cdef const int[::1] offsets
    cdef unsigned char[::1] came_by, tried
    cdef int[::1] fewest_cells, stack
    cdef int goal, limit, depth
    cdef bint wants_shortest

    @cython.locals(top=int, direction=int)
    cpdef bint advance(self, int tries) noexcept
    cdef inline void _try(self, int cell, int direction) noexcept nogil
    cdef inline void _push(self, int cell, int direction) noexcept nogil
    @cython.locals(stride=int)
    cdef inline int _manhattan_to_goal(self, int cell) noexcept nogil
