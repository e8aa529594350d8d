cimport cython

from mazekit._kernels.search.priority_queue cimport IndexedHeap
from mazekit._kernels.router.junction_graph cimport JunctionGraph, CorridorWalker
from mazekit._kernels.search.dijkstra cimport OctileHeuristic

ctypedef Py_ssize_t Index

@cython.final
cdef class Landmarks:
    cdef const int[::1] cell_of, labels
    cdef readonly Index count, known
    cdef double[::1] distances

    @cython.locals(
        chosen="int[::1]", farthest="double[::1]", node=Index, nearest=double, component=Index, number=Index
    )
    cpdef int[::1] choose(self, Index components)
    @cython.locals(node=Index)
    cpdef void add(self, const double[::1] distance, double limit) noexcept

@cython.final
cdef class AltSearch:
    cdef JunctionGraph graph
    cdef Landmarks landmarks
    cdef IndexedHeap frontier
    cdef CorridorWalker walker
    cdef OctileHeuristic heuristic
    cdef double[::1] goal_distances
    cdef int goal, end, other_end

    @cython.locals(index=Index)
    cpdef void settle_all(self, const int[::1] nodes) noexcept
    @cython.locals(node=int)
    cpdef void run(self, int start, int goal, double least_cost)
    @cython.locals(direction=int, end=int)
    cdef void _set_goal(self, int start, int goal) noexcept nogil
    @cython.locals(number=Index, via=double)
    cdef void _add_end(self, int node, double cost) noexcept nogil
    @cython.locals(direction=int, node=int)
    cdef void _follow_corridors(self, int cell, double distance) noexcept nogil
    @cython.locals(edge=Index, distance=double)
    cdef inline void _follow_edges(self, int node) noexcept nogil
    cdef inline void _relax(self, int node, int direction, double distance) noexcept nogil
    @cython.locals(bound=double, first=Index, number=Index, gap=double)
    cdef inline double _lower_bound(self, int node) noexcept nogil
