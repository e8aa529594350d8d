cimport cython

ctypedef Py_ssize_t Index

cdef int PUT_OFF, RANKS_NEWEST_FIRST

@cython.final
cdef class AStar:
    cdef const unsigned char[::1] tiles
    cdef unsigned char[::1] came_by
    cdef int[::1] now, later
    cdef int stride, goal

    @cython.locals(ready=Index, rank=int)
    cpdef void search(self, Index start) noexcept
    @cython.locals(
        tiles="const unsigned char[::1]", came_by="unsigned char[::1]", now="int[::1]", later="int[::1]",
        stride=int, goal=int, head=Index, waiting=Index, goal_col=int, cell=int, east=int, south=int,
    )
    cdef Index _finish_rank(self, Index tail, bint newest_first) noexcept nogil
    @cython.locals(ready=Index, place=Index, cell=Index)
    cdef Index _take_up(self, Index waiting) noexcept nogil

@cython.locals(old=int, is_better=int)
cdef Index _offer(
    const unsigned char[::1] tiles, unsigned char[::1] came_by, Index cell, int mark, int[::1] cells, Index count
) noexcept nogil
