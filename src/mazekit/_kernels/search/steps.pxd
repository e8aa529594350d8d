cimport cython

ctypedef Py_ssize_t Index
# A pointer into bytes costs nothing to take, where a memoryview costs as much as a short route.
ctypedef const unsigned char* Readable
ctypedef unsigned char* Writable

cdef int NORTH, EAST, SOUTH, WEST
cdef bytes DOWN, RIGHT

@cython.locals(
    down=int, right=int, rows=int, cols=int, cell=int, vertical=int, horizontal=int, row_step=int, col_step=int,
    is_open=Readable, steps=Writable, result=bytearray, index=Index, by_row=bint, by_col=bint,
)
cpdef bytes direct_steps(bytes tiles, int stride, int start, int goal, bint has_diagonals)

@cython.locals(
    total=Index, leg=Index, cell=int, after=int, down=int, right=int, steps=Writable, result=bytearray, index=Index
)
cpdef bytes steps_through(const int[::1] waypoints, Index count, int stride, bint has_diagonals)

@cython.locals(vertical=int, horizontal=int, rows=int, cols=int, _=int)
cdef Index _write_leg(Writable steps, Index index, int down, int right, bint has_diagonals) noexcept

cdef int _count_steps(int rows, int cols, bint has_diagonals) noexcept
cdef int _diagonal(int vertical, int horizontal) noexcept

@cython.locals(directions=Readable, down=Readable, right=Readable, index=Index)
cpdef void write_cells(bytes steps, int row, int col, int[:, ::1] cells)
