cimport cython
from libc cimport math

from wekalike.javacompat._arithmetic cimport Wide

cdef double INFINITY, SHRINK
cdef Py_ssize_t NUMBER, LABEL, TABLE, STRICT_NUMBER


cdef class Scan:
    cdef const double[:, ::1] points, queries
    cdef Py_ssize_t count, asked  # how many there are of each
    cdef const double[::1] tables
    cdef const Py_ssize_t[::1] kinds, table_starts, table_sizes
    cdef double[::1] low, high, query, heap
    cdef bint normalize, widen, ties, rooted, skip_identical
    cdef public bint raw
    cdef double power
    cdef float[::1] least  # by lane: see `least_by_lane`
    cdef int[::1] hopes

    cpdef hold(self, points)

    @cython.locals(width=double)
    cdef inline double scaled(self, Py_ssize_t j, double x) noexcept nogil

    cdef void stretch(self, Py_ssize_t j, double x) noexcept nogil

    cdef inline void admit(self, Py_ssize_t j, double x) noexcept nogil

    @cython.locals(j=Py_ssize_t)
    cdef void load(self, Py_ssize_t i) noexcept nogil

    @cython.locals(low=double, high=double)
    cdef inline double worst_gap(self, Py_ssize_t j, double known) noexcept nogil

    @cython.locals(kind=Py_ssize_t, gap=double, cell=Py_ssize_t)
    cdef inline double term(self, Py_ssize_t j, double a, double b) noexcept nogil

    @cython.locals(result=double, j=Py_ssize_t, term=double)
    cdef double total(self, Py_ssize_t row, double cutoff) noexcept nogil

    cdef inline double root(self, double total) noexcept nogil

    @cython.locals(i=Py_ssize_t, row=Py_ssize_t)
    cpdef void all_distances(self, double[:, ::1] out)

    @cython.locals(i=Py_ssize_t)
    cpdef void paired_distances(self, double[::1] out)

    @cython.locals(place=Py_ssize_t, child=Py_ssize_t, size=Py_ssize_t)
    cdef void replace_largest(self, double total) noexcept nogil

    @cython.locals(factor=double, reach=double)
    cdef double screen_limit(self, double cutoff) noexcept nogil

    @cython.locals(result=double, _=Py_ssize_t, best=Py_ssize_t, lane=Py_ssize_t)
    cdef double ceiling(
        self, const float[:, ::1] bounds, Py_ssize_t i, Py_ssize_t excluded
    ) noexcept nogil

    @cython.locals(
        count=Py_ssize_t, first=Py_ssize_t, screened=bint, cutoff=double, limit=double,
        start=Py_ssize_t, row=Py_ssize_t, total=double, ceiling=double,
    )
    cdef Py_ssize_t collect(
        self, const float[:, ::1] bounds, Py_ssize_t i, Py_ssize_t excluded,
        Py_ssize_t[::1] rows, double[::1] totals, Py_ssize_t end,
    ) noexcept nogil

    @cython.locals(end=Py_ssize_t, i=Py_ssize_t, stop=Py_ssize_t)
    cpdef void search(
        self, const float[:, ::1] bounds,
        const Py_ssize_t[::1] excluded, Py_ssize_t[::1] rows, double[::1] distances,
        Py_ssize_t[::1] ends,
    )

    @cython.locals(end=Py_ssize_t, place=Py_ssize_t, reach=double, total=double)
    cdef Py_ssize_t keep_nearest(
        self, Py_ssize_t[::1] rows, double[::1] totals, Py_ssize_t start, Py_ssize_t stop
    ) noexcept nogil


cdef class SparseScan(Scan):
    cdef const Py_ssize_t[::1] starts, columns  # the points, by row
    cdef const double[::1] values
    cdef const Py_ssize_t[::1] firsts, holders  # and by column, if they are `indexed`
    cdef const double[::1] cells
    cdef bint indexed
    cdef const Py_ssize_t[::1] query_starts, query_columns
    cdef const double[::1] query_values
    cdef Py_ssize_t first, last                 # the entries of the loaded query
    cdef const Py_ssize_t[::1] lacking          # the columns whose range lacked 0 at the start
    cdef double[::1] zeros                      # by column: 0, scaled
    cdef double[::1] alone, floors              # by point: under its sum with no cells, and the query

    @cython.locals(j=Py_ssize_t)
    cpdef hold(self, points)

    @cython.locals(j=Py_ssize_t)
    cpdef index(self, by_column)

    @cython.locals(entry=Py_ssize_t, term=double)
    cdef void count_alone(self, Py_ssize_t j, double factor) noexcept nogil

    cdef void stretch(self, Py_ssize_t j, double x) noexcept nogil

    @cython.locals(entry=Py_ssize_t, place=Py_ssize_t, j=Py_ssize_t)
    cdef void load(self, Py_ssize_t i) noexcept nogil

    @cython.locals(
        own=double, entry=Py_ssize_t, j=Py_ssize_t, row=Py_ssize_t, seen=double, change=double,
        a=double, zero=double, place=Py_ssize_t, b=double,
    )
    cdef void set_floors(self) noexcept nogil

    @cython.locals(
        result=double, ours=Py_ssize_t, theirs=Py_ssize_t, end=Py_ssize_t, j=Py_ssize_t, a=double,
        b=double, term=double,
    )
    cdef double total(self, Py_ssize_t row, double cutoff) noexcept nogil


@cython.locals(low=cython.float[32], at=int[32], lane=Py_ssize_t, turn=int, bound=cython.float)
cdef Wide least_by_lane(const float[::1] bounds, float[::1] least, int[::1] rows) noexcept nogil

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
