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
    width=Py_ssize_t, labelled=bint, i=Py_ssize_t, k=Py_ssize_t, j=Py_ssize_t, label=Py_ssize_t,
    weight=double, share=double, x=double,
)
cpdef void add_rows(
    const double[:, ::1] rows, const double[::1] weights, const double[:, :] memberships,
    const Py_ssize_t[::1] starts, double[:, ::1] counts, double[:, ::1] totals,
    double[:, ::1] sums, double[:, ::1] squares,
)

@cython.locals(
    count=Py_ssize_t, block=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, k=Py_ssize_t,
    j=Py_ssize_t, i=Py_ssize_t, centre=double, nearer=Py_ssize_t,
)
cpdef void nearest_centres(
    const double[:, ::1] columns, const Py_ssize_t[::1] starts, const double[:, :] centres,
    double[::1] trial, double[::1] least, Py_ssize_t[::1] clusters,
)

@cython.locals(
    width=Py_ssize_t, labelled=bint, place=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t, j=Py_ssize_t,
    label=Py_ssize_t, weight=double,
)
cpdef void add_members(
    const double[:, ::1] rows, const double[::1] weights, const Py_ssize_t[::1] order,
    const Py_ssize_t[::1] clusters, const Py_ssize_t[::1] starts, double[:, ::1] counts,
    double[::1] sizes, double[:, ::1] sums,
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
    cdef const Py_ssize_t[::1] starts
    cdef double[:, ::1] centres, sums, counts
    cdef double[::1] trial, sizes
    cdef readonly double[::1] least
    cdef readonly Py_ssize_t[::1] clusters
    cdef Py_ssize_t[::1] previous
    cdef Py_ssize_t count

    @cython.locals(centres=double[:, ::1])
    cpdef void assign(self)

    @cython.locals(
        sizes=double[::1], sums=double[:, ::1], counts=double[:, ::1], clusters=Py_ssize_t[::1],
        moved=bint, i=Py_ssize_t, _=Py_ssize_t,
    )
    cpdef bint advance(self, const Py_ssize_t[::1] order, Py_ssize_t steps)

@cython.locals(count=Py_ssize_t, i=Py_ssize_t, total=double, usual=Py_ssize_t, place=Py_ssize_t)
cpdef void sum_sparse(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const double[::1] terms,
    const Py_ssize_t[::1] usual_columns, const double[::1] usual_terms, double[::1] sums,
)
