cimport cython

from mazekit._kernels.router.landmarks cimport LandmarkHeuristic, Landmarks
from mazekit._kernels.router.subgoal_graph cimport SubgoalGraph
from mazekit._kernels.search.priority_queue cimport PriorityQueue

ctypedef Py_ssize_t Index

cdef double TIE_BREAK

@cython.final
cdef class SubgoalSearch:
    cdef SubgoalGraph graph
    cdef PriorityQueue frontier
    cdef LandmarkHeuristic bounds
    cdef int[::1] links
    cdef unsigned char[::1] is_linked
    cdef int start, goal, goal_row, goal_col, last
    cdef Index first_marked, stop_marked
    cdef bint is_reversed
    cdef double weight

    @cython.locals(other=LandmarkHeuristic, middle=Index, stop=Index)
    cpdef void begin(self, Landmarks landmarks, int start, int goal, int[::1] links, unsigned char[::1] marks)
    @cython.locals(stop=Index, row=int, col=int, index=Index)
    cdef Index _link(self, int cell, Index first, LandmarkHeuristic bounds) noexcept
    @cython.locals(index=Index)
    cdef void _set_goal(self, int cell, Index first, Index stop) noexcept
    @cython.locals(row=int, col=int, index=Index, node=int)
    cdef void _set_start(self, int cell, Index first, Index stop) noexcept
    @cython.locals(node=int, first=Index, stop=Index)
    cpdef bint advance(self, Index work)
    @cython.locals(distance=double, via=double, edge=Index, far=int)
    cdef inline void _relax_edges(self, int node, Index first, Index stop) noexcept nogil
    @cython.locals(octile=double)
    cdef inline double _estimate(self, int node) noexcept nogil
    @cython.locals(index=Index, node=int, count=Index, mirror=Index)
    cpdef Index finish(self)
