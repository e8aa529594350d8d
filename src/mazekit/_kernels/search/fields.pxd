cimport cython

ctypedef Py_ssize_t Index

ctypedef fused Number:
    int
    double

@cython.locals(number=Index, row=Index, col=Index)
cpdef bint find_open(
    const int[::1] pairs, const unsigned char[::1] tiles, Index rows, Index cols, int[::1] indexes
) noexcept

@cython.locals(row=Index, col=Index, source=Index, target=Index, value=double)
cpdef void pack(
    const unsigned char[::1] toward, double[::1] distance, Index rows, Index cols, double no_value
) noexcept

@cython.locals(index=Index, cell=int)
cpdef void gather(
    const int[::1] cells, const double[::1] distance, int cols, int[::1] positions, double[::1] values
) noexcept

@cython.locals(index=Index)
cpdef void scatter(const int[::1] positions, Number[::1] values, Number no_value, Number[::1] field) noexcept

@cython.locals(index=Index)
cpdef void move_marks(const int[::1] cells, unsigned char[::1] marks, unsigned char[::1] copy) noexcept

@cython.locals(index=Index)
cpdef void to_ints(const double[::1] values, int[::1] whole) noexcept
