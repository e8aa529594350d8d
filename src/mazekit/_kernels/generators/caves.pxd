cimport cython

ctypedef Py_ssize_t Index

@cython.locals(stride=Index, row=Index, cell=Index, floor=int, down=Index, middle=Index)
cpdef void smooth(
    const unsigned char[::1] before, Index rows, Index cols, unsigned char[::1] after
) noexcept
