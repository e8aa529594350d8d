cimport cython

cdef int BLOCK_BITS

@cython.final
cdef class RangeMin:
    cdef const int[::1] values
    cdef int[::1] table
    cdef Py_ssize_t blocks

    @cython.locals(block=Py_ssize_t, row=Py_ssize_t, half=Py_ssize_t, below=Py_ssize_t)
    cdef void _build(self) noexcept nogil
    @cython.locals(left=Py_ssize_t, right=Py_ssize_t, row=Py_ssize_t, span=Py_ssize_t, ends=int)
    cpdef int least(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.locals(least=int, index=Py_ssize_t)
    cdef inline int _scan(self, Py_ssize_t first, Py_ssize_t stop) noexcept nogil

@cython.locals(best=Py_ssize_t, index=Py_ssize_t, least=int)
cpdef Py_ssize_t argmin(const int[::1] values) noexcept
