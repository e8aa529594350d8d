cimport cython

ctypedef Py_ssize_t Index

cdef double TIE_BREAK

@cython.final
cdef class IndexedHeap:
    cdef unsigned char[::1] came_by
    cdef int[::1] cells, places
    cdef double[::1] spent, keys
    cdef Index size

    cdef void offer(self, int cell, int direction, double spent, double estimate) noexcept nogil
    @cython.locals(least=int, hole=Index, child=Index)
    cdef int take(self) noexcept nogil
    @cython.locals(parent=Index)
    cdef inline void _rise(self, Index place, int cell, double key) noexcept nogil
    cdef inline void _put(self, Index place, int cell, double key) noexcept nogil
