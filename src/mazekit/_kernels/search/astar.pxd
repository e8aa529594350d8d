cimport cython

ctypedef Py_ssize_t Index

cdef Index BUCKETS_NEWEST_FIRST

@cython.locals(ready=Index, bucket=Index, newest_first=bint)
cpdef void astar(
    const unsigned char[::1] tiles, int stride, int start, int goal, unsigned char[::1] came_by,
    int[::1] now, int[::1] later,
) noexcept

@cython.locals(head=Index, waiting=Index, goal_col=int, step=int, cell=int, east=int, south=int)
cdef Index _empty_bucket(
    const unsigned char[::1] tiles, int stride, int goal, unsigned char[::1] came_by,
    int[::1] now, Index tail, int[::1] later, bint newest_first,
) noexcept nogil

@cython.locals(is_new=Index)
cdef Index _push(
    const unsigned char[::1] tiles, unsigned char[::1] came_by, Index cell, int direction,
    int[::1] steps, Index count,
) noexcept nogil

cdef int _cell_of(int step) noexcept nogil
cdef int _direction_of(int step) noexcept nogil
