cimport cython

ctypedef long long packed_t

cdef double INFINITY
cdef packed_t BITS, FIELD


@cython.final
cdef class Queue:
    cdef double[::1] keys           # The distance of each pair.
    cdef packed_t[::1] pairs
    cdef Py_ssize_t[::1] changed    # For each cluster, the merge that last changed it.
    cdef Py_ssize_t size            # The heap is [0, size).
    cdef Py_ssize_t waiting, end    # The pairs not yet in it are [waiting, end).
    cdef Py_ssize_t merges          # The merges that the heap has caught up with.
    cdef double ahead               # Never read; see pop.

    cdef inline void enter(
        self, double key, packed_t low, packed_t high, packed_t merges
    ) noexcept nogil

    @cython.locals(pair=packed_t)
    cdef packed_t winner(self, Py_ssize_t merges) noexcept nogil

    @cython.locals(latest=Py_ssize_t)
    cdef inline bint is_stale(self, packed_t pair) noexcept nogil

    @cython.locals(place=Py_ssize_t, parent=Py_ssize_t)
    cdef inline void push(self, double key, packed_t pair) noexcept nogil

    @cython.locals(
        size=Py_ssize_t, place=Py_ssize_t, child=Py_ssize_t, top=packed_t, key=double,
        pair=packed_t,
    )
    cdef packed_t pop(self) noexcept nogil


@cython.final
cdef class Closest:
    cdef double[:, ::1] links
    cdef Py_ssize_t[::1] clusters, nearest
    cdef double[::1] least          # The distance from each cluster to its nearest.
    cdef Py_ssize_t count, merges
    cdef Queue queue

    @cython.locals(i=Py_ssize_t, j=Py_ssize_t)
    cdef void start(self)

    @cython.locals(nearest=Py_ssize_t, least=double, place=Py_ssize_t, j=Py_ssize_t)
    cdef void search(self, Py_ssize_t i) noexcept nogil

    @cython.locals(
        low=Py_ssize_t, high=Py_ssize_t, reaching=Py_ssize_t, place=Py_ssize_t, i=Py_ssize_t,
        packed=packed_t,
    )
    cpdef tuple pair(self, bint by_queue)

    @cython.locals(place=Py_ssize_t, i=Py_ssize_t, link=double)
    cpdef void merge(self, Py_ssize_t low, Py_ssize_t high, const double[::1] links)


@cython.locals(
    k=Py_ssize_t, low=Py_ssize_t, high=Py_ssize_t, total=double, a=Py_ssize_t, b=Py_ssize_t
)
cpdef void sum_pairs(
    const double[:, ::1] distances, const Py_ssize_t[::1] order, const Py_ssize_t[::1] starts,
    Py_ssize_t own, bint within, double[::1] sums,
)

@cython.locals(k=Py_ssize_t, high=Py_ssize_t, a=Py_ssize_t, j=Py_ssize_t)
cpdef void sum_joined(
    const double[:, ::1] rows, const Py_ssize_t[::1] order, const Py_ssize_t[::1] starts,
    Py_ssize_t own, double[:, ::1] sums,
)

@cython.locals(
    least=double, low=Py_ssize_t, high=Py_ssize_t, a=Py_ssize_t, b=Py_ssize_t, value=double
)
cpdef tuple neighbours_to_join(
    const double[:, ::1] distances, const Py_ssize_t[::1] clusters, const double[::1] separations
)
