cimport cython

ctypedef Py_ssize_t Index

cdef Index BUCKETS_NEWEST_FIRST

@cython.final
cdef class AStar:
    cdef unsigned char[::1] came_by
    cdef int[::1] even, odd
    cdef Index ready, bucket
    cdef int goal

    cpdef void begin(self, int start, int goal) noexcept
    @cython.locals(
        came_by="unsigned char[::1]", even="int[::1]", odd="int[::1]", goal=int, ready=Index, bucket=Index,
        is_early=bint,
    )
    cpdef bint advance(self, const unsigned char[::1] tiles, int stride, Index work)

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
