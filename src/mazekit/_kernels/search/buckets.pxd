cimport cython

from mazekit._kernels.search.bitmaps cimport count_trailing_zeros

ctypedef Py_ssize_t Index

cdef Index BUCKETS
cdef double BLOCKED
cdef int SOURCE, WAITING

@cython.final
cdef class Heap:
    cdef int[::1] cells
    cdef double[::1] keys
    cdef Index size

    @cython.locals(capacity=Index, index=Index, cells="int[::1]", keys="double[::1]")
    cdef void reserve(self, Index more)
    cdef void push(self, Index cell, double key) noexcept nogil
    @cython.locals(least=int, hole=Index, child=Index)
    cdef int pop(self) noexcept nogil
    @cython.locals(parent=Index)
    cdef inline void _sift_up(self, Index hole, Index cell, double key) noexcept nogil

@cython.final
cdef class BucketSearch:
    cdef const unsigned char[::1] tiles
    cdef const double[::1] costs
    cdef unsigned char[::1] toward
    cdef double[::1] distance
    cdef int[::1] slots, sizes, reached
    cdef Heap heap
    cdef const int[::1] offsets
    cdef Index stride, capacity, in_buckets, current
    cdef readonly Index count
    cdef double diagonal_cost, beyond, width, per_width, floor
    cdef bint has_diagonals, cuts_corners, prefers_straight, pays_to_leave, pays_to_enter

    cpdef void set_steps(
        self, const unsigned char[::1] tiles, const int[::1] offsets, double diagonal_cost, bint cuts_corners
    )
    cpdef void set_costs(self, const double[::1] costs, bint is_inward, double limit)
    @cython.locals(index=Index, cell=Index)
    cpdef void start(self, const int[::1] sources, const double[::1] values, double width)
    @cython.locals(cell=Index, fullest=Index)
    cpdef bint advance(self, Index budget)
    cdef inline Index _pop(self) noexcept nogil
    @cython.locals(ahead=double, whole=Index, bucket=Index)
    cdef inline void _push(self, Index cell, double distance) noexcept nogil
    @cython.locals(distance=double, step=double, north=Index, south=Index, direction=Index, gains=int)
    cdef inline void _expand(self, Index cell) noexcept nogil
    cdef inline double _via(self, Index cell, double distance, double step) noexcept nogil
    cdef inline int _gains(self, Index cell, double distance, double step) noexcept nogil
    cdef inline void _go(self, Index cell, int back, double distance, double step) noexcept nogil
    @cython.locals(is_shorter=bint)
    cdef inline void _go_diagonally(
        self, Index cell, int back, double distance, double step, Index left, Index right
    ) noexcept nogil
    @cython.locals(direction=Index, neighbour=Index, is_diagonal=bint)
    cdef inline void _straighten_ties(self, Index cell, double distance, double step) noexcept nogil
    cdef inline void _reset(self, Index cell) noexcept nogil
    @cython.locals(tiles="const unsigned char[::1]", distance="double[::1]", beyond=double, cell=Index)
    cpdef void reset(self, Index first, Index stop)
    cdef inline void _record(self, Index cell, int toward, double distance) noexcept nogil
