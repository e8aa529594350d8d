cimport cython

cdef int PUT_OFF

@cython.locals(
    stride=int, ready=int, waiting=int, cell=int, towards=int, direction=int, neighbour=int
)
cpdef void astar(
    const unsigned char[::1] tiles, const int[::1] offsets, int start, int goal,
    unsigned char[::1] came_by, int[::1] now, int[::1] later,
) noexcept nogil

@cython.locals(south=int, east=int)
cdef int _ways_towards(int cell, int goal, int stride) noexcept nogil

@cython.locals(ready=int, place=int, cell=int)
cdef int _take_up(
    int[::1] later, int waiting, unsigned char[::1] came_by, int[::1] now
) noexcept nogil
