cimport cython

ctypedef long long Long

@cython.locals(
    height=Long, goal_row=Long, goal_col=Long, cells=list, turn=Long, other_turn=Long, down=Long, right=Long,
    squared=Long, cell=Long,
)
cpdef tuple closest_cells(const unsigned char[::1] marked, Long stride, Long goal, Long least)

cdef Long _alternate(Long turn) noexcept
