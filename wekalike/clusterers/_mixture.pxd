cimport cython

cdef Py_ssize_t BLOCK
cdef double INFINITY

@cython.locals(
    count=Py_ssize_t, block=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, k=Py_ssize_t,
    j=Py_ssize_t, i=Py_ssize_t, start=Py_ssize_t, labels=Py_ssize_t, label=Py_ssize_t,
    mean=double, log_sd=double, spread=double, gap=double,
)
cpdef void add_log_densities(
    const double[:, ::1] columns, const Py_ssize_t[::1] starts, const double[:, :] log_shares,
    const double[:, :] means, const double[:, :] deviations, const double[:, :] log_deviations,
    double constant, double[:, ::1] scores,
)

@cython.locals(
    width=Py_ssize_t, n=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t, j=Py_ssize_t, label=Py_ssize_t,
    weight=double, share=double, x=double,
)
cpdef void add_rows(
    const double[:, ::1] rows, const double[::1] weights, const double[:, :] memberships,
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] labelled, double[:, ::1] counts,
    double[:, ::1] totals, double[:, ::1] sums, double[:, ::1] squares,
)

@cython.locals(
    i=Py_ssize_t, j=Py_ssize_t, c0=double, c1=double, c2=double, c3=double, d0=double, d1=double,
    d2=double, d3=double,
)
cdef void measure_block(
    const double[:, ::1] columns, const Py_ssize_t[::1] starts, const double[:, ::1] centres,
    double[:, ::1] squares, Py_ssize_t k, Py_ssize_t first, Py_ssize_t end,
) noexcept nogil

@cython.locals(
    width=Py_ssize_t, n=Py_ssize_t, place=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t, j=Py_ssize_t,
    label=Py_ssize_t, weight=double,
)
cpdef void add_members(
    const double[:, ::1] rows, const double[::1] weights, const Py_ssize_t[::1] order,
    const Py_ssize_t[::1] clusters, const Py_ssize_t[::1] starts, const Py_ssize_t[::1] labelled,
    double[:, ::1] counts, double[::1] sizes, double[:, ::1] sums,
)

@cython.locals(
    kept=Py_ssize_t, k=Py_ssize_t, member=Py_ssize_t, j=Py_ssize_t, mode=Py_ssize_t,
    label=Py_ssize_t, centre=double,
)
cdef Py_ssize_t move_centres(
    const double[::1] sizes, const double[:, ::1] sums, const double[:, ::1] counts,
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] clusters, const double[::1] low,
    const double[::1] width, double[:, ::1] centres,
)

cdef class KMeansSteps:
    cdef const double[:, ::1] rows, columns
    cdef const double[::1] weights, low, width
    cdef const Py_ssize_t[::1] starts, labelled
    cdef double[:, ::1] centres, sums, counts, squares
    cdef double[::1] sizes
    cdef readonly double[::1] least
    cdef readonly Py_ssize_t[::1] clusters
    cdef Py_ssize_t[::1] previous, stale
    cdef Py_ssize_t[::1] picked  # the rows of stale clusters
    cdef Py_ssize_t count
    cdef bint summed             # whether the sums are those of the clusters as now numbered

    @cython.locals(
        squares=double[:, ::1], least=double[::1], clusters=Py_ssize_t[::1], size=Py_ssize_t,
        block=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, k=Py_ssize_t, i=Py_ssize_t,
        nearer=Py_ssize_t,
    )
    cpdef void assign(self)

    @cython.locals(moved=bint, i=Py_ssize_t)
    cdef bint mark_stale(self)

    @cython.locals(
        sizes=double[::1], sums=double[:, ::1], counts=double[:, ::1], clusters=Py_ssize_t[::1],
        picked=Py_ssize_t[::1], k=Py_ssize_t, i=Py_ssize_t, taken=Py_ssize_t, kept=Py_ssize_t,
        starts="const Py_ssize_t[::1]",
    )
    cdef void recentre(self, const Py_ssize_t[::1] order)

    @cython.locals(moved=bint, _=Py_ssize_t)
    cpdef bint advance(self, const Py_ssize_t[::1] order, Py_ssize_t steps)

@cython.locals(count=Py_ssize_t, i=Py_ssize_t, total=double, usual=Py_ssize_t, place=Py_ssize_t)
cpdef void sum_sparse(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const double[::1] terms,
    const Py_ssize_t[::1] usual_columns, const double[::1] usual_terms, double[::1] sums,
)
