cimport cython

cdef int FAR

@cython.final
cdef class IncrementalBfs:
    cdef const unsigned char[::1] is_open
    cdef const int[::1] offsets
    cdef int source
    cdef readonly int[::1] steps
    cdef int[::1] seeds, queue

    @cython.locals(cell=Py_ssize_t)
    cpdef void search_afresh(self) noexcept
    cpdef void opened(self, int cell) noexcept
    @cython.locals(seeds=int, changed=int, index=int)
    cpdef int closed(self, int cell) noexcept
    @cython.locals(head=int, tail=int, direction=int, cell=int, steps=int)
    cdef int _find_orphans(self, int wall) noexcept nogil
    cdef inline bint _update(self, int cell) noexcept nogil
    @cython.locals(nearest=int, direction=int)
    cdef inline int _least_neighbour(self, int cell) noexcept nogil
    @cython.locals(used=int, head=int, tail=int, cell=int, direction=int, neighbour=int)
    cdef void _propagate(self, int seeds) noexcept nogil
