cimport cython

ctypedef Py_ssize_t Index

cdef double ROOT_TWO

cdef class Walker

@cython.final
cdef class JunctionGraph:
    cdef const int[::1] offsets
    cdef const double[::1] costs
    cdef unsigned char[::1] ways, arrival
    cdef int[::1] node_of, first_edge, far_node
    cdef readonly int[::1] cell_of
    cdef double[::1] edge_cost
    cdef readonly Index nodes, edges, corridor_cells

    @cython.locals(cell=Index)
    cdef void _survey_all(self, const unsigned char[::1] core) noexcept
    @cython.locals(ways=int, count=int, direction=int, is_open=int)
    cdef inline void _survey(self, const unsigned char[::1] core, Index cell) noexcept nogil
    @cython.locals(walker=Walker, cell=Index)
    cpdef void link(self)
    @cython.locals(node=int, edge=int, direction=int)
    cdef inline void _link_junction(self, int cell, Walker walker) noexcept nogil
    @cython.locals(place=Index, direction=int, behind=int)
    cpdef Index retrace(
        self, const unsigned char[::1] came_by, Index start, Index goal, unsigned char[::1] room
    ) noexcept

@cython.final
cdef class Walker:
    cdef JunctionGraph network
    cdef int cell, direction
    cdef double cost

    @cython.locals(cost=double, step=double, ahead=int)
    cdef void walk(self, int cell, int direction, int stop) noexcept nogil

cdef bint _is_a_choice(int ways) noexcept nogil
cdef int _only_way(int ways) noexcept nogil
