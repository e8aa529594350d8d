cimport cython

ctypedef Py_ssize_t Index

@cython.final
cdef class Landmarks:
    cdef const unsigned char[::1] core
    cdef const int[::1] offsets
    cdef int[::1] steps
    cdef Index count

    @cython.locals(cell=Index)
    cpdef void add(self, Index number, const int[::1] steps, int[::1] nearest) noexcept
    @cython.locals(ready=Index)
    cpdef void search(
        self, Index start, Index goal, unsigned char[::1] came_by, int[::1] now, int[::1] later
    ) noexcept
    @cython.locals(waiting=Index, cell=Index, left=int, direction=int, neighbour=Index, is_nearer=bint)
    cdef Index _finish_rank(
        self, Index goal, unsigned char[::1] came_by, int[::1] now, Index ready, int[::1] later
    ) noexcept nogil
    @cython.locals(bound=int, number=Index, apart=int)
    cdef inline int _bound(self, Index cell, Index goal) noexcept nogil
