cimport cython

ctypedef Py_ssize_t Index

cdef double TIE_BREAK

@cython.final
cdef class IndexedHeap:
    cdef unsigned char[::1] came_by
    cdef int[::1] cells, positions
    cdef double[::1] distance, keys
    cdef Index size

    cdef void push(self, int cell, int direction, double cost, double estimate) noexcept nogil
    @cython.locals(least=int, hole=Index, child=Index)
    cdef int pop(self) noexcept nogil
    @cython.locals(parent=Index)
    cdef inline void _sift_up(self, Index position, int cell, double key) noexcept nogil
    cdef inline void _put(self, Index position, int cell, double key) noexcept nogil
