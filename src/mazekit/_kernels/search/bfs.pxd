cimport cython

@cython.final
cdef class BreadthFirst:
    cdef unsigned char[::1] came_by
    cdef int[::1] queue
    cdef int head, tail
    cdef readonly int found

    @cython.locals(
        came_by="unsigned char[::1]", queue="int[::1]", head=int, tail=int, cell=int, direction=int, neighbour=int
    )
    cpdef bint advance(
        self, const unsigned char[::1] tiles, const int[::1] offsets, const unsigned char[::1] is_goal, int work
    )
