cimport cython

ctypedef Py_ssize_t Index

cdef Index REWIND_AFTER

@cython.locals(cell=Index, place=Index)
cpdef void flood(
    const unsigned char[::1] tiles, Index stride, int[::1] queue, Index starts,
    unsigned char[::1] unseen, int[::1] steps,
) noexcept

@cython.locals(head=Index, level_end=Index, distance=int, cell=Index, place=Index)
cdef void _spread(
    unsigned char[::1] unseen, Index stride, int[::1] queue, Index tail, int[::1] steps
) noexcept nogil

cdef Index _enqueue(unsigned char[::1] unseen, int[::1] queue, Index tail, Index cell) noexcept nogil
