cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

cdef unsigned char DOOR, FLOOR, FRONTIER, UNCARVED
cdef int WEIGHTS

@cython.locals(depth=int, room=int, uncarved=int, count=int, direction=int, is_uncarved=int, step=int)
cpdef void backtrack(
    unsigned char[::1] tiles, const int[::1] offsets, int first, int[::1] stack, SplitMix64 rng
) noexcept

@cython.locals(size=int, index=int, room=int, carved=int, count=int, direction=int, neighbour=int)
cpdef void prim(
    unsigned char[::1] tiles, const int[::1] offsets, int first, int[::1] frontier, SplitMix64 rng
) noexcept

@cython.locals(first=Py_ssize_t, room=Py_ssize_t, direction=int, step=int)
cpdef void wilson(
    unsigned char[::1] tiles, const int[::1] offsets, unsigned char[::1] left_by, SplitMix64 rng
) noexcept

cdef int _append_direction(int directions, int count, int direction) noexcept nogil
cdef int _nth_direction(int directions, int n) noexcept nogil
cdef int _room_of(int door) noexcept nogil
cdef int _leads_south(int door) noexcept nogil

@cython.final
cdef class Kruskal:
    cdef unsigned char[::1] tiles, weights
    cdef int[::1] parents, doors, next_index
    cdef int stride, room_cols

    @cython.locals(index=int)
    cpdef void join_rooms(self, SplitMix64 rng) noexcept
    @cython.locals(door=int, tile=int)
    cdef void _weigh_doors(self, SplitMix64 rng) noexcept nogil
    @cython.locals(door=int, weight=int)
    cdef void _sort_doors(self) noexcept nogil
    cdef inline int _room_beyond(self, int door) noexcept nogil
    @cython.locals(row=int, col=int)
    cdef inline int _tile_of(self, int door) noexcept nogil
    @cython.locals(one=int, other=int)
    cdef inline bint _union(self, int door) noexcept nogil
    @cython.locals(parent=int)
    cdef inline int _find(self, int room) noexcept nogil
