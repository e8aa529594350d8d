cimport cython

ctypedef Py_ssize_t Index

@cython.final
cdef class Landmarks:
    cdef const int[::1] cell_of, part
    cdef readonly Index count, known
    cdef double[::1] marks

    @cython.locals(
        chosen="int[::1]", farthest="double[::1]", node=Index, nearest=double, place=Index, number=Index
    )
    cpdef int[::1] choose(self, Index parts)
    @cython.locals(node=Index)
    cpdef void add(self, const double[::1] spent, double limit) noexcept
