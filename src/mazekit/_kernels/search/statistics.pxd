cimport cython

@cython.locals(edges=Py_ssize_t, cell=Py_ssize_t)
cpdef Py_ssize_t count_edges(const unsigned char[::1] is_open, Py_ssize_t stride) noexcept nogil

@cython.locals(dead_ends=Py_ssize_t, cell=Py_ssize_t, exits=int)
cpdef Py_ssize_t count_dead_ends(const unsigned char[::1] is_open, Py_ssize_t stride) noexcept nogil
