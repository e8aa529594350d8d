cimport cython

from mazekit._kernels.splitmix64 cimport SplitMix64

cdef unsigned char DOOR, FLOOR
cdef int WEIGHTS

@cython.final
cdef class Kruskal:
    cdef unsigned char[::1] tiles, weights
    cdef int[::1] links, doors, next_place
    cdef int stride, room_cols

    @cython.locals(place=int)
    cpdef void join_rooms(self, SplitMix64 rng) noexcept
    @cython.locals(door=int, tile=int)
    cdef void _weigh_doors(self, SplitMix64 rng) noexcept nogil
    @cython.locals(door=int, weight=int)
    cdef void _sort_doors(self) noexcept nogil
    cdef inline int _beyond(self, int door) noexcept nogil
    @cython.locals(row=int, col=int)
    cdef inline int _tile_of(self, int door) noexcept nogil
    @cython.locals(one=int, other=int)
    cdef inline bint _join(self, int door) noexcept nogil
    @cython.locals(parent=int)
    cdef inline int _root(self, int room) noexcept nogil
