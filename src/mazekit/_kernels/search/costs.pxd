cimport cython

ctypedef Py_ssize_t Index

cdef double MIN_COST, MAX_COST

@cython.locals(least=double, fault=Index, row=Index, col=Index, cell=Index, cost=double, is_wall=int, in_range=int)
cpdef tuple copy_costs(
    const double[::1] given, Index width, Index corner, const unsigned char[::1] tiles, Index stride,
    double[::1] padded,
)

@cython.locals(count=Index, parts=Index, part=Index, index=Index)
cpdef Index sample_costs(
    const double[::1] given, Index width, Index corner, const unsigned char[::1] tiles, Index stride,
    double[::1] sample,
) noexcept

@cython.locals(total=double, cell=Index, index=Index, cost=double)
cpdef double cost_of(
    const unsigned char[::1] steps, Index start, const int[::1] offsets, const double[::1] costs,
    double diagonal_cost,
) noexcept
