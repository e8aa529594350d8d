cimport cython

from mazekit._kernels.search.bitmaps cimport StopBitmaps
from mazekit._kernels.search.frontier cimport Frontier

ctypedef Py_ssize_t Index

cdef int NORTH, EAST, SOUTH, WEST

@cython.final
cdef class JumpPointSearch:
    cdef const unsigned char[::1] tiles
    cdef StopBitmaps bitmaps
    cdef Frontier frontier
    cdef double straight, diagonal
    cdef int stride, node, goal, goal_row, goal_col
    cdef Index jumps
    cdef readonly int found

    cpdef void begin(self, Frontier frontier, int start, int goal)
    cpdef bint advance(self, Index work)
    @cython.locals(distance=double, parent=int, direction=int, ahead=int, turn=int, side=int, neighbour=int)
    cdef inline void _expand(self, int row, int col) noexcept nogil
    @cython.locals(steps=int, down=int, right=int, to_goal=int)
    cdef inline void _jump(self, int row, int col, int direction, double distance) noexcept nogil
    @cython.locals(cell=int, first=int, second=int, down=int, right=int)
    cdef inline void _jump_diagonally(self, int row, int col, int one, int other, double distance) noexcept nogil
    @cython.locals(cell=int, down=int, across=int, octile=double)
    cdef inline void _relax(self, int row, int col, double distance) noexcept nogil
    cdef inline int _offset(self, int direction) noexcept nogil

cdef int _main_direction(int down, int right) noexcept nogil
cdef int _down(int direction) noexcept nogil
cdef int _right(int direction) noexcept nogil
