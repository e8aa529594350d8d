cimport cython

cdef int FRINGE, REGION

@cython.final
cdef class Contours:
    cdef const unsigned char[::1] ground, worth
    cdef const int[::1] offsets
    cdef readonly int[::1] number, corner_offsets, face_at_corner
    cdef readonly int treasure_limit
    cdef int next_number

    @cython.locals(cell=Py_ssize_t, direction=Py_ssize_t, viewer=Py_ssize_t)
    cdef void _trace_around_treasure(self) noexcept nogil
    @cython.locals(cell=Py_ssize_t)
    cdef void _trace_the_rest(self) noexcept nogil
    @cython.locals(face=int, number=int, ahead=Py_ssize_t)
    cdef inline void _trace(self, Py_ssize_t cell, Py_ssize_t direction) noexcept nogil

cdef Py_ssize_t _turn_left(Py_ssize_t direction) noexcept nogil
cdef Py_ssize_t _turn_right(Py_ssize_t direction) noexcept nogil
