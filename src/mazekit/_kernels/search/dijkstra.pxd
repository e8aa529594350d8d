cimport cython

from mazekit._kernels.search.priority_queue cimport PriorityQueue

ctypedef Py_ssize_t Index

cdef double TIE_BREAK

@cython.final
cdef class OctileHeuristic:
    cdef int stride, goal_row, goal_col
    cdef double least_cost, saving

    @cython.locals(row=int, down=int, across=int)
    cdef double estimate(self, int cell) noexcept nogil

@cython.final
cdef class WeightedSearch:
    cdef const unsigned char[::1] tiles, is_goal
    cdef const int[::1] offsets
    cdef const double[::1] costs
    cdef double diagonal_cost
    cdef bint cuts_corners
    cdef PriorityQueue frontier
    cdef OctileHeuristic heuristic
    cdef int goal
    cdef readonly int found

    @cython.locals(_=Index, cell=int)
    cpdef bint advance(self, Index work)
    @cython.locals(distance=double, exits=int, direction=int)
    cdef inline void _expand(self, int cell) noexcept nogil
    @cython.locals(estimate=double)
    cdef inline void _relax(self, int parent, int cell, double distance, double length) noexcept nogil

@cython.locals(repeated=int)
cdef bint _has_both_sides(int exits, int diagonal) noexcept nogil
