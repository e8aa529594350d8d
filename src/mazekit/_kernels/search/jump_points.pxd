cimport cython

from mazekit._kernels.search.bitmaps cimport StopBitmaps
from mazekit._kernels.search.priority_queue cimport PriorityQueue

ctypedef long long Index

@cython.final
cdef class JumpPointSearch:
    cdef const unsigned char[::1] tiles
    cdef StopBitmaps bitmaps
    cdef PriorityQueue frontier
    cdef double straight, diagonal
    cdef int stride, node  # 32 bits, since those are quicker to divide
    cdef Index goal, goal_row, goal_col
    cdef Index[4] down, right, offsets
    cdef Index jumps
    cdef readonly Index found

    cpdef void begin(self, PriorityQueue frontier, Index start, Index goal)
    cpdef bint advance(self, Index work)
    @cython.locals(distance=double, parent=int, direction=Index, ahead=Index, turn=Index, side=Index)
    cdef inline void _expand(self, Index row, Index col) noexcept nogil
    @cython.locals(neighbour=Index)
    cdef inline bint _is_forced(self, Index cell, Index ahead, Index side) noexcept nogil
    @cython.locals(steps=Index, down=Index, right=Index, to_goal=Index)
    cdef inline Index _steps_to_stop(self, Index row, Index col, Index direction) noexcept nogil
    @cython.locals(steps=Index)
    cdef inline void _jump(self, Index row, Index col, Index direction, double distance) noexcept nogil
    @cython.locals(cell=Index, first=Index, second=Index, down=Index, right=Index)
    cdef inline void _jump_diagonally(self, Index row, Index col, Index one, Index other, double distance) noexcept nogil
    @cython.locals(parent=Index, cell=Index, down=Index, across=Index, octile=double, steps=Index)
    cdef void _relax(self, Index row, Index col, Index direction, double distance) noexcept nogil
    @cython.locals(is_ahead_open=Index, is_right_open=Index, is_left_open=Index)
    cdef inline Index _way_round_bend(self, Index cell, Index ahead) noexcept nogil

@cython.locals(vertical=Index, horizontal=Index)
cdef Index _main_direction(Index down, Index right) noexcept nogil
