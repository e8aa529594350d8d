cimport cython

ctypedef Py_ssize_t Index

cdef Index BLOCK

@cython.final
cdef class Predecessors:
    cdef unsigned char[::1] came_by, steps
    cdef object step_view
    cdef int[::1] stack
    cdef Index depth

    @cython.locals(came_by="unsigned char[::1]", steps="unsigned char[::1]", index=Index, direction=Index)
    cpdef bytes retrace(self, const int[::1] offsets, Index start, Index goal)
    @cython.locals(first=Index, down=Index, beside=Index)
    cpdef void clear(self, Index stride, Index start) noexcept
    @cython.locals(first=Index)
    cdef inline void _clear_block(self, Index cell) noexcept nogil

@cython.locals(marks=cython.uchar, index=Index)
cdef bint _clear_range(unsigned char[::1] came_by, Index first, Index stop) noexcept nogil
