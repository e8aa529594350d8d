cimport cython

cdef long long STEP_TO_GO, OFF_DIAGONAL

@cython.final
cdef class Candidates:
    cdef const unsigned char[::1] unseen
    cdef const int[::1] offsets, known, optimistic
    cdef int other_end
    cdef readonly int best

    @cython.locals(
        work=double, least=cython.longlong, index=Py_ssize_t, cell=int, saving=int,
        cost=cython.longlong,
    )
    cpdef double evaluate(
        self, const int[::1] frontier, int to_beat, int position, int step_made, int jump
    ) noexcept
    @cython.locals(direction=int, neighbour=int)
    cdef inline bint _enters_unseen(self, int cell) noexcept nogil
    @cython.locals(stride=int, apart=int, down=int, across=int, cost=cython.longlong)
    cdef inline long long _cost(self, int cell, int position, long long step_made, int jump) noexcept nogil
