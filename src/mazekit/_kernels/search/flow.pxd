cimport cython

ctypedef Py_ssize_t Index

@cython.locals(cell=Index, nearer=int, way=int)
cpdef void point_downhill(const int[::1] steps, Index stride, unsigned char[::1] toward) noexcept

@cython.locals(count=Index)
cpdef Index follow(
    const unsigned char[::1] toward, const int[::1] offsets, Index cell, unsigned char[::1] steps
) noexcept

@cython.locals(index=Index, row=cython.longlong, col=cython.longlong, cell=Index)
cpdef Index step_all(
    const unsigned char[::1] toward, const int[::1] offsets, Index rows, Index cols, long long[::1] pairs
) noexcept
