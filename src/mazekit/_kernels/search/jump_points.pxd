cimport cython

from mazekit._kernels.search.bitmaps cimport StopBitmaps
from mazekit._kernels.search.frontier cimport Frontier

ctypedef Py_ssize_t Index

@cython.final
cdef class JumpPointSearch:
    cdef const unsigned char[::1] tiles
    cdef StopBitmaps bitmaps
    cdef Frontier frontier
    cdef double straight, diagonal
    cdef int stride, node, goal, goal_row, goal_col
    cdef int[4] down, right, offsets
    cdef Index jumps
    cdef readonly int found

    cpdef void begin(self, Frontier frontier, int start, int goal)
    cpdef bint advance(self, Index work)
    @cython.locals(distance=double, parent=int, direction=int, ahead=int, turn=int, side=int)
    cdef inline void _expand(self, int row, int col) noexcept nogil
    @cython.locals(neighbour=int)
    cdef inline bint _is_forced(self, int cell, int ahead, int side) noexcept nogil
    @cython.locals(steps=int, down=int, right=int, to_goal=int)
    cdef inline int _steps_to_stop(self, int row, int col, int direction) noexcept nogil
    @cython.locals(steps=int)
    cdef inline void _jump(self, int row, int col, int direction, double distance) noexcept nogil
    @cython.locals(cell=int, first=int, second=int, down=int, right=int)
    cdef inline void _jump_diagonally(self, int row, int col, int one, int other, double distance) noexcept nogil
    @cython.locals(parent=int, cell=int, down=int, across=int, octile=double, steps=int)
    cdef void _relax(self, int row, int col, int direction, double distance) noexcept nogil
    @cython.locals(is_ahead_open=int, is_right_open=int, is_left_open=int)
    cdef inline int _way_round_bend(self, int cell, int ahead) noexcept nogil

@cython.locals(vertical=int, horizontal=int)
cdef int _main_direction(int down, int right) noexcept nogil
