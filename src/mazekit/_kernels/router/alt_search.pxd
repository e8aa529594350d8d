cimport cython

from mazekit._kernels.search.priority_queue cimport IndexedHeap
from mazekit._kernels.router.landmarks cimport Landmarks
from mazekit._kernels.router.junction_graph cimport JunctionGraph, Walker
from mazekit._kernels.search.heuristic cimport OctileHeuristic

ctypedef Py_ssize_t Index

@cython.final
cdef class AltSearch:
    cdef JunctionGraph network
    cdef Landmarks landmarks
    cdef IndexedHeap frontier
    cdef Walker walker
    cdef OctileHeuristic ruler
    cdef double[::1] goal_marks
    cdef int goal, gate, other_gate

    @cython.locals(place=Index)
    cpdef void spread(self, const int[::1] nodes) noexcept
    @cython.locals(node=int)
    cpdef void run(self, int start, int goal, double least_cost)
    @cython.locals(direction=int, gate=int)
    cdef void _aim(self, int start, int goal) noexcept nogil
    @cython.locals(number=Index, via=double)
    cdef void _add_gate(self, int node, double cost) noexcept nogil
    @cython.locals(direction=int, node=int)
    cdef void _walk_out(self, int cell, double spent) noexcept nogil
    @cython.locals(edge=Index, spent=double)
    cdef inline void _follow_edges(self, int node) noexcept nogil
    cdef inline void _offer(self, int node, int direction, double spent) noexcept nogil
    @cython.locals(bound=double, first=Index, number=Index, gap=double)
    cdef inline double _estimate(self, int node) noexcept nogil
