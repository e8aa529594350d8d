cimport cython

from mazekit._kernels.router.cheap_region cimport CheapRegion
from mazekit._kernels.router.junction_graph cimport CorridorWalker, JunctionGraph
from mazekit._kernels.router.landmarks cimport LandmarkHeuristic, Landmarks
from mazekit._kernels.search.dijkstra cimport OctileHeuristic
from mazekit._kernels.search.priority_queue cimport PriorityQueue

ctypedef Py_ssize_t Index

cdef double TIE_BREAK, FARTHEST_LANDMARK

@cython.final
cdef class JunctionSearch:
    cdef JunctionGraph graph
    cdef PriorityQueue frontier
    cdef CorridorWalker walker
    cdef OctileHeuristic octile
    cdef CheapRegion cheap
    cdef LandmarkHeuristic bounds
    cdef int start, goal, end, other_end

    cpdef void begin(self, terrain, Landmarks landmarks, CheapRegion cheap, int start, int goal)
    @cython.locals(_=Index, node=int)
    cpdef bint advance(self, Index work)
    @cython.locals(cost=double)
    cpdef bint begin_again(self)
    @cython.locals(direction=int, end=int)
    cdef void _find_ends(self) noexcept nogil
    @cython.locals(direction=int, node=int)
    cdef void _follow_corridors(self, int cell, double distance) noexcept nogil
    @cython.locals(edge=Index, distance=double)
    cdef inline void _follow_edges(self, int node) noexcept nogil
    cdef inline void _relax(self, int node, int direction, double distance) noexcept nogil
    @cython.locals(cell=int, bound=double)
    cdef inline double _estimate(self, int node) noexcept nogil
