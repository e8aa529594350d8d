cimport cython

from mazekit._kernels.search.priority_queue cimport IndexedHeap

ctypedef Py_ssize_t Index

cdef double ROOT_TWO

@cython.final
cdef class OctileHeuristic:
    cdef int stride, goal, goal_row, goal_col
    cdef double least_cost, saving

    @cython.locals(row=int, down=int, across=int)
    cdef double estimate(self, int cell) noexcept nogil

@cython.final
cdef class WeightedSearch:
    cdef const unsigned char[::1] tiles
    cdef const int[::1] offsets
    cdef const double[::1] costs
    cdef IndexedHeap frontier
    cdef OctileHeuristic heuristic

    @cython.locals(index=Index, cell=int)
    cpdef int run(self, const int[::1] starts, int goal, double least_cost, const unsigned char[::1] is_goal)
    @cython.locals(distance=double, exits=int, direction=int)
    cdef inline void _expand(self, int cell) noexcept nogil
    @cython.locals(estimate=double)
    cdef inline void _relax(self, int cell, int direction, double distance, double length) noexcept nogil
    @cython.locals(came_by="unsigned char[::1]", distance="double[::1]", row=Index, col=Index, cell=Index)
    cpdef void drop_ring(self, Index rows, Index cols) noexcept

@cython.locals(repeated=int)
cdef bint _cuts_no_corner(int exits, int diagonal) noexcept nogil
