cimport cython

@cython.locals(steps=int, cell=int)
cpdef int count_steps(
    const unsigned char[::1] came_by, const int[::1] offsets, int start, int goal
) noexcept nogil

@cython.locals(cell=int, step=Py_ssize_t)
cpdef void retrace(
    const unsigned char[::1] came_by, const int[::1] offsets, int goal, unsigned char[::1] route
) noexcept nogil
