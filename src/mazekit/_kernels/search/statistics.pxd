cimport cython

@cython.locals(links=Py_ssize_t, cell=Py_ssize_t)
cpdef Py_ssize_t count_links(const unsigned char[::1] is_open, Py_ssize_t stride) noexcept nogil

@cython.locals(dead_ends=Py_ssize_t, cell=Py_ssize_t, ways=int)
cpdef Py_ssize_t count_dead_ends(const unsigned char[::1] is_open, Py_ssize_t stride) noexcept nogil

@cython.locals(height=int, erased=int, cell=int, direction=int, neighbour=int)
cpdef int erase_part(
    unsigned char[::1] unseen, const int[::1] offsets, int[::1] stack, int start
) noexcept nogil

@cython.locals(parts=int, cell=int)
cpdef int erase_parts(unsigned char[::1] unseen, const int[::1] offsets, int[::1] stack) noexcept nogil
