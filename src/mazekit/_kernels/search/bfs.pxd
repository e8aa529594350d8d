cimport cython

@cython.locals(head=int, tail=int, cell=int, direction=int, neighbour=int)
cpdef int breadth_first(
    const unsigned char[::1] tiles, const int[::1] offsets, int start, const unsigned char[::1] is_goal,
    unsigned char[::1] came_by, int[::1] queue,
) noexcept
