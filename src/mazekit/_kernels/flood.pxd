cimport cython

@cython.locals(cell=Py_ssize_t, head=Py_ssize_t, tail=Py_ssize_t, level_end=Py_ssize_t, distance=int)
cpdef void flood(
    unsigned char[::1] unseen, Py_ssize_t stride, int[::1] queue, Py_ssize_t starts, int[::1] steps
) noexcept nogil

cdef Py_ssize_t _enqueue(
    unsigned char[::1] unseen, int[::1] queue, Py_ssize_t tail, Py_ssize_t cell
) noexcept nogil
