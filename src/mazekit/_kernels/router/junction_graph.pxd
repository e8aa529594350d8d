cimport cython

from mazekit._kernels.search.priority_queue cimport PriorityQueue

ctypedef Py_ssize_t Index

cdef const unsigned char[::1] DIRECTION_OF

cdef class CorridorWalker

@cython.final
cdef class JunctionGraph:
    cdef const int[::1] offsets
    cdef const double[::1] costs
    cdef unsigned char[::1] exits, arrival
    cdef int[::1] node_of, first_edge, far_node
    cdef readonly int[::1] cell_of
    cdef double[::1] edge_cost
    cdef double diagonal_cost
    cdef bint cuts_corners
    cdef readonly Index nodes, edges, corridor_cells

    @cython.locals(cell=Index, first=Index, stop=Index)
    cdef void _find_junctions(self, const unsigned char[::1] core)
    @cython.locals(exits=int, count=int, direction=int, is_open=int)
    cdef inline void _classify(self, const unsigned char[::1] core, Index cell) noexcept nogil
    cdef bint has_exit(self, int cell, int direction) noexcept nogil
    @cython.locals(walker=CorridorWalker, cell=Index, first=Index, stop=Index)
    cpdef void add_edges(self)
    @cython.locals(node=int, edge=int, direction=int)
    cdef inline void _add_edges_from(self, int cell, CorridorWalker walker) noexcept nogil
    @cython.locals(index=Index, direction=int, behind=int)
    cpdef Index retrace(
        self, PriorityQueue frontier, Index start, Index goal, unsigned char[::1] steps
    ) noexcept

@cython.final
cdef class CorridorWalker:
    cdef JunctionGraph graph
    cdef int cell, direction
    cdef double cost

    @cython.locals(cost=double, step=double, ahead=int)
    cdef void walk(self, int cell, int direction, int stop) noexcept nogil

cdef int _opposite(int direction) noexcept nogil
cdef int _without(int exits, int direction) noexcept nogil
cdef bint _has_several(int exits) noexcept nogil
cdef int _only_direction(int exits) noexcept nogil
