cimport cython

from mazekit._kernels.router.landmarks cimport LandmarkHeuristic, Landmarks
from mazekit._kernels.router.subgoal_graph cimport SubgoalGraph
from mazekit._kernels.search.priority_queue cimport PriorityQueue

ctypedef Py_ssize_t Index

@cython.final
cdef class SubgoalSearch:
    cdef SubgoalGraph graph
    cdef PriorityQueue frontier
    cdef LandmarkHeuristic bounds
    cdef int[::1] links
    cdef unsigned char[::1] is_linked
    cdef int start, goal, goal_row, goal_col, last
    cdef Index goal_links
    cdef int[32] better
    cdef double[32] distances, estimates

    @cython.locals(row=int, col=int, index=Index, node=int)
    cpdef void begin(self, Landmarks landmarks, int start, int goal, int[::1] links, unsigned char[::1] marks)
    cdef Index _link(self, int cell, Index count) noexcept nogil
    @cython.locals(node=int, first=Index, stop=Index, batch=Index)
    cpdef bint advance(self, Index work)
    @cython.locals(distance=double, via=double, count=Index, edge=Index, far=int, index=Index)
    cdef inline void _relax_edges(self, int node, Index first, Index stop) noexcept nogil
    @cython.locals(octile=double)
    cdef inline double _estimate(self, int node) noexcept nogil
    @cython.locals(index=Index, node=int, count=Index)
    cpdef Index finish(self)
