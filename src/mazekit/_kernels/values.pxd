cimport cython

@cython.locals(row=Py_ssize_t, col=Py_ssize_t, source=Py_ssize_t, target=Py_ssize_t)
cpdef void drop_ring(int[::1] values, Py_ssize_t rows, Py_ssize_t cols) noexcept

@cython.locals(place=Py_ssize_t, index=Py_ssize_t, least=int)
cpdef Py_ssize_t first_least(const int[::1] values) noexcept
