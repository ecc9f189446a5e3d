cimport cython
from libc cimport math

cdef double INFINITY
cdef Py_ssize_t NUMBER, LABEL, TABLE, STRICT_NUMBER


@cython.final
cdef class Scan:
    cdef const double[:, ::1] points
    cdef const double[::1] tables
    cdef const Py_ssize_t[::1] kinds, table_starts, table_sizes
    cdef double[::1] low, high, query, heap
    cdef bint normalize, widen, ties, rooted, skip_identical
    cdef public bint raw
    cdef double power

    @cython.locals(width=double)
    cdef inline double scaled(self, Py_ssize_t j, double x) noexcept nogil

    @cython.locals(j=Py_ssize_t, x=double)
    cdef void load(self, const double[:, ::1] queries, Py_ssize_t i) noexcept nogil

    @cython.locals(low=double, high=double)
    cdef double worst_gap(self, Py_ssize_t j, double known) noexcept nogil

    @cython.locals(
        result=double, j=Py_ssize_t, a=double, b=double, kind=Py_ssize_t, gap=double,
        cell=Py_ssize_t,
    )
    cdef double total(self, Py_ssize_t row, double cutoff) noexcept nogil

    cdef double root(self, double total) noexcept nogil

    @cython.locals(i=Py_ssize_t, row=Py_ssize_t)
    cpdef void all_distances(self, const double[:, ::1] queries, double[:, ::1] out)

    @cython.locals(i=Py_ssize_t)
    cpdef void paired_distances(self, const double[:, ::1] queries, double[::1] out)

    @cython.locals(place=Py_ssize_t, child=Py_ssize_t, size=Py_ssize_t)
    cdef void replace_largest(self, double total) noexcept nogil

    @cython.locals(stretch=double, reach=double)
    cdef double screen_limit(self, double cutoff) noexcept nogil

    @cython.locals(
        count=Py_ssize_t, first=Py_ssize_t, screened=bint, cutoff=double, limit=double,
        start=Py_ssize_t, row=Py_ssize_t, total=double,
    )
    cdef Py_ssize_t collect(
        self, const float[:, ::1] bounds, Py_ssize_t i, Py_ssize_t excluded,
        Py_ssize_t[::1] rows, double[::1] totals, Py_ssize_t end,
    ) noexcept nogil

    @cython.locals(end=Py_ssize_t, i=Py_ssize_t, stop=Py_ssize_t)
    cpdef void search(
        self, const double[:, ::1] queries, const float[:, ::1] bounds,
        const Py_ssize_t[::1] excluded, Py_ssize_t[::1] rows, double[::1] distances,
        Py_ssize_t[::1] ends,
    )

    @cython.locals(end=Py_ssize_t, place=Py_ssize_t, reach=double, total=double)
    cdef Py_ssize_t keep_nearest(
        self, Py_ssize_t[::1] rows, double[::1] totals, Py_ssize_t start, Py_ssize_t stop
    ) noexcept nogil


@cython.locals(count=int, offset=Py_ssize_t)
cdef bint any_within(
    const float[:, ::1] bounds, Py_ssize_t i, Py_ssize_t start, float limit
) noexcept nogil

@cython.locals(
    count=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, i=Py_ssize_t, j=Py_ssize_t, x=double,
    row=Py_ssize_t,
)
cpdef void euclidean_table(
    const double[:, ::1] columns, const Py_ssize_t[::1] kinds, const double[:, ::1] queries,
    double[:, ::1] out,
)
