cimport cython

from mazekit._kernels.monster.chords cimport Chords
from mazekit._kernels.monster.contours cimport Contours

ctypedef Py_ssize_t Index

cdef int REGION, SLOT_MASK

@cython.final
cdef class Scorer:
    cdef const unsigned char[::1] ground, worth, came_by, lowest_bit
    cdef unsigned char[::1] links
    cdef const int[::1] offsets, side_out, corner_out
    cdef int[::1] rank, subtree, met, exits, faces
    cdef Contours contours
    cdef Chords chords
    cdef int total, stranded
    cdef bint meets_twice, sees_treasure

    @cython.locals(
        ground="const unsigned char[::1]", links="unsigned char[::1]", stride=Index, cell=Index,
        north=bint, east=bint, south=bint, west=bint,
    )
    cdef void _link_cells(self) noexcept nogil
    @cython.locals(place=Index, cell=Index)
    cdef int _weigh_subtrees(self, const int[::1] reached) noexcept nogil
    @cython.locals(row=Index, col=Index, cell=Index)
    cpdef void score_all(
        self, const unsigned char[::1] legal, Index rows, Index cols, int[::1] hauls
    ) noexcept
    @cython.locals(count=Index)
    cdef inline int _haul(self, Index monster) noexcept nogil
    @cython.locals(ways=int, stranded=int, outward=int, arm=Index, onward=int)
    cdef inline int _ways_out(self, Index monster) noexcept nogil
    @cython.locals(count=Index, least_face=int, meets_twice=bint, way=Index, face=int, again=bint)
    cdef inline Index _list_exits(self, int monster, Index ways) noexcept nogil
    @cython.locals(visited=int, place=Index, kept=Index)
    cdef Index _keep_players_exits(self, Index count) noexcept nogil
    @cython.locals(homeward=Index, earliest=Index, place=Index, side=Index)
    cdef inline Index _homeward_exit(self, Index count) noexcept nogil
    @cython.locals(
        face=int, first=int, before=Index, found=Index, nearest=int, place=Index, last=int, further=int
    )
    cdef inline Index _next_return(self, Index leaving, Index count) noexcept nogil
    @cython.locals(haul=Index, before=Index, place=Index, side=Index, first=int, last=int)
    cdef inline int _weigh_piece(self, Index count) noexcept nogil
    @cython.locals(reverse=Index, outward=int)
    cdef inline int _flow(self, Index side) noexcept nogil
    cdef inline bint _leads_up(self, Index side) noexcept nogil
    cdef inline Index _reverse(self, Index side) noexcept nogil
