cimport cython

from mazekit._kernels.search.bitmaps cimport StopBitmaps

ctypedef Py_ssize_t Index

@cython.final
cdef class SubgoalGraph:
    cdef const unsigned char[::1] tiles
    cdef const int[::1] offsets
    cdef StopBitmaps bitmaps
    cdef int[::1] node_of, places, first_edge, far_node
    cdef readonly int[::1] cell_of
    cdef double[::1] edge_length
    cdef double straight, diagonal
    cdef int stride
    cdef Index most_edges
    cdef readonly Index nodes, linked

    @cython.locals(node=int, row=int, col=int, cell=int)
    cdef void _number_subgoals(self) noexcept
    @cython.locals(node=Index, first=Index, stop=Index)
    cpdef bint advance(self, Index work)
    @cython.locals(listed="int[::1]", count=Index, node=Index, row=int, col=int, edge=Index)
    cpdef void finish_edges(self)
    @cython.locals(down=int, across=int)
    cdef double octile(self, Index node, int row, int col) noexcept nogil
    @cython.locals(direction=int, turned=int, end=int, diagonals=int)
    cdef Index list_reachable(self, int cell, int[::1] found, Index count) noexcept nogil
    @cython.locals(steps=int, offset=int)
    cdef inline int _diagonal_clearance(self, int cell, int one, int other) noexcept nogil
    @cython.locals(nearest=int, _=int, steps=int, end=int)
    cdef inline Index _sweep(
        self, int cell, int ahead, int side, int diagonals, int[::1] found, Index count
    ) noexcept nogil
    cdef inline int _steps_to_stop(self, int cell, int direction) noexcept nogil
    @cython.locals(first=int, second=int, beyond=int)
    cdef inline bint _is_open_diagonally(self, int cell, int one, int other) noexcept nogil
