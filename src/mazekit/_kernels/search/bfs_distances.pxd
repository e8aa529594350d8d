cimport cython

ctypedef Py_ssize_t Index

cdef Index REWIND_AFTER

@cython.locals(unseen="unsigned char[::1]", queue="int[::1]", levels="int[::1]", cell=Index, place=Index)
cpdef void bfs_distances(const unsigned char[::1] tiles, Index stride, const int[::1] starts, int[::1] steps)

@cython.locals(head=Index, level_end=Index, distance=int, cell=Index, place=Index)
cdef void _spread(
    unsigned char[::1] unseen, Index stride, int[::1] queue, Index tail, int[::1] levels, int[::1] steps
) noexcept nogil

@cython.locals(place=Index)
cdef void _rewind(int[::1] queue, Index head, Index tail, int[::1] levels, int[::1] steps) noexcept nogil

cdef Index _enqueue(unsigned char[::1] unseen, int[::1] queue, Index tail, Index cell) noexcept nogil
