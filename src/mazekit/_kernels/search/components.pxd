cimport cython

ctypedef Py_ssize_t Index

@cython.locals(count=int, first=Index)
cpdef int label_components(
    const unsigned char[::1] tiles, const int[::1] offsets, int[::1] stack, int[::1] part
) noexcept

@cython.locals(depth=Index, cell=Index, direction=Index, neighbour=Index)
cdef void _fill(
    const unsigned char[::1] tiles, const int[::1] offsets, int[::1] stack, int[::1] part,
    Index first, int label,
) noexcept nogil
