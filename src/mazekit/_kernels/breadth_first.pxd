cimport cython

@cython.locals(head=int, tail=int, cell=int, direction=int, neighbour=int)
cpdef void breadth_first(
    const unsigned char[::1] tiles, const int[::1] offsets, int start, int goal,
    unsigned char[::1] came_by, int[::1] queue,
) noexcept
