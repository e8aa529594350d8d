cimport cython

ctypedef Py_ssize_t Index

@cython.final
cdef class Heap:
    cdef int[::1] cells, places
    cdef double[::1] keys
    cdef readonly Index size

    cpdef void add(self, int cell, double key) noexcept nogil
    cpdef void promote(self, int cell, double key) noexcept nogil
    @cython.locals(least=int, hole=Index, child=Index)
    cpdef int take(self) noexcept nogil
    @cython.locals(parent=Index)
    cdef inline void _rise(self, Index place, int cell, double key) noexcept nogil
    cdef inline void _put(self, Index place, int cell, double key) noexcept nogil
