cimport cython

from mazekit._kernels.search.priority_queue cimport IndexedHeap
from mazekit._kernels.search.heuristic cimport OctileHeuristic

ctypedef Py_ssize_t Index

cdef double ROOT_TWO

@cython.final
cdef class WeightedSearch:
    cdef const unsigned char[::1] tiles
    cdef const int[::1] offsets
    cdef const double[::1] costs
    cdef IndexedHeap frontier
    cdef OctileHeuristic ruler

    @cython.locals(place=Index, cell=int)
    cpdef void run(self, const int[::1] starts, int goal, double least_cost)
    @cython.locals(cell=int)
    cpdef int nearest(self, int start, const unsigned char[::1] is_goal)
    @cython.locals(spent=double, ways=int, direction=int, cuts_no_corner=bint)
    cdef inline void _go_on(self, int cell) noexcept nogil
    @cython.locals(estimate=double)
    cdef inline void _step(self, int cell, int direction, double spent, double length) noexcept nogil
    @cython.locals(came_by="unsigned char[::1]", spent="double[::1]", row=Index, col=Index, cell=Index)
    cpdef void gather(self, Index rows, Index cols) noexcept
