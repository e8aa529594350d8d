cimport cython

from mazekit._kernels.chords cimport Chords
from mazekit._kernels.contours cimport Contours

ctypedef Py_ssize_t Index

cdef int REGION
cdef long long NO_KEY

@cython.final
cdef class Scorer:
    cdef const unsigned char[::1] ground, worth, came_by
    cdef const int[::1] offsets
    cdef int[::1] rank, subtree, exit_arm, exit_direction, return_number, return_face
    cdef Contours contours
    cdef Chords chords
    cdef Index total, exit_count

    @cython.locals(place=Index, cell=Index)
    cdef int _weigh_subtrees(self, const int[::1] reached) noexcept nogil
    @cython.locals(row=Index, col=Index, cell=Index)
    cpdef void score_all(
        self, const unsigned char[::1] legal, Index rows, Index cols, int[::1] hauls
    ) noexcept nogil
    @cython.locals(
        first=Index, current=Index, haul=Index, arms_entered=int, outward=int, direction=int,
        arm=Index, number=int,
    )
    cdef inline int _haul(self, Index monster) noexcept nogil
    @cython.locals(
        count=Index, homeward=Index, earliest=Index, outward=int, arm=Index, is_earliest=bint,
        turn=int, direction=int, beyond=Index, back=int,
    )
    cdef inline Index _list_exits(self, Index monster) noexcept nogil
    @cython.locals(
        nearest=cython.longlong, candidate=Index, elsewhere=cython.longlong, further=cython.longlong
    )
    cdef inline Index _next_return(self, int number, int face) noexcept nogil
    cdef inline int _face(self, Index cell, int direction) noexcept nogil
    @cython.locals(beyond=Index, leads_down=int, leads_up=int)
    cdef inline int _flow(self, Index arm, int direction) noexcept nogil
