cimport cython

cdef int SPACE, ZERO

@cython.final
cdef class RowPrinter:
    cdef unsigned char[::1] text
    cdef const unsigned char[::1] between, row_end, on_wall, on_floor
    cdef int width

    @cython.locals(end=Py_ssize_t, row=int, col=int, value=int)
    cpdef Py_ssize_t write_rows(
        self, const int[::1] values, const unsigned char[::1] tiles, int cols, int first, int stop
    ) noexcept
    @cython.locals(index=Py_ssize_t)
    cdef inline Py_ssize_t _write(self, Py_ssize_t end, const unsigned char[::1] word) noexcept nogil
    @cython.locals(digits=int, rest=cython.uint, index=int, _pad=int)
    cdef inline Py_ssize_t _write_number(self, Py_ssize_t end, unsigned int value) noexcept nogil
