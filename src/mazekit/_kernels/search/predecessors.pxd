cimport cython

ctypedef Py_ssize_t Index

cdef Index BLOCK

@cython.locals(index=Index)
cpdef Index retrace(
    const unsigned char[::1] came_by, const int[::1] offsets, Index start, Index goal,
    unsigned char[::1] steps,
) noexcept

@cython.locals(depth=Index, first=Index, down=Index, beside=Index)
cpdef void clear(unsigned char[::1] came_by, Index stride, Index start, int[::1] stack) noexcept

@cython.locals(first=Index, stop=Index, marks=cython.uchar, index=Index)
cdef Index _clear_block(
    unsigned char[::1] came_by, Index cell, int[::1] stack, Index depth
) noexcept nogil
