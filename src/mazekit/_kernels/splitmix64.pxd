cimport cython

cdef unsigned long long MASK, GAMMA, FIRST_MIX, SECOND_MIX

@cython.final
cdef class SplitMix64:
    cdef unsigned long long state

    @cython.locals(mixed=cython.ulonglong)
    cpdef unsigned long long bits(self) noexcept nogil
    cpdef int below(self, int bound) noexcept nogil
