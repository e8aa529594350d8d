cimport cython

ctypedef Py_ssize_t Index

cdef Index FLUSH_AFTER

@cython.locals(unseen="unsigned char[::1]", queue="int[::1]", levels="int[::1]", cell=Index, index=Index)
cpdef void bfs_distances(const unsigned char[::1] tiles, Index stride, const int[::1] starts, int[::1] steps)

@cython.locals(head=Index, level_end=Index, distance=int, cell=Index, index=Index)
cdef void _search(
    unsigned char[::1] unseen, Index stride, int[::1] queue, Index tail, int[::1] levels, int[::1] steps
) noexcept nogil

@cython.locals(index=Index)
cdef void _flush(int[::1] queue, Index head, Index tail, int[::1] levels, int[::1] steps) noexcept nogil

cdef Index _enqueue(unsigned char[::1] unseen, int[::1] queue, Index tail, Index cell) noexcept nogil

@cython.locals(row=Index, col=Index, source=Index, target=Index)
cpdef void drop_ring(int[::1] values, Index rows, Index cols) noexcept
