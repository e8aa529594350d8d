cimport cython

from mazekit._kernels.heap cimport Heap

ctypedef Py_ssize_t Index

cdef double ROOT_TWO, TIE_BREAK

@cython.final
cdef class WeightedSearch:
    cdef const unsigned char[::1] tiles
    cdef const int[::1] offsets
    cdef const double[::1] costs
    cdef Heap heap
    cdef unsigned char[::1] came_by
    cdef double[::1] spent
    cdef int goal
    cdef double least_cost

    @cython.locals(place=Index, cell=int)
    cpdef void run(self, const int[::1] starts, int goal, double least_cost) noexcept
    @cython.locals(direction=Index, neighbour=int, cost=double, step=double)
    cdef inline void _go_on(self, int cell) noexcept nogil
    @cython.locals(one=int, other=int)
    cdef inline bint _cuts_corner(self, int cell, Index diagonal) noexcept nogil
    cdef inline void _offer(self, int cell, Index direction, double spent) noexcept nogil
    @cython.locals(stride=int, down=int, across=int, diagonals=int)
    cdef inline double _estimate(self, int cell) noexcept nogil
    @cython.locals(row=Index, col=Index, cell=Index)
    cpdef void gather(self, Index rows, Index cols) noexcept
