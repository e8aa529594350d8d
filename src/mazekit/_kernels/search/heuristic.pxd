cimport cython

cdef double ROOT_TWO

@cython.final
cdef class OctileHeuristic:
    cdef int stride, goal, goal_row, goal_col
    cdef double least_cost, saving

    @cython.locals(row=int, down=int, across=int)
    cdef double estimate(self, int cell) noexcept nogil
