cimport cython

from wekalike.javacompat cimport _arithmetic

cdef int BAYES, BDEU
cdef double INFINITY


@cython.final
cdef class Columns:
    cdef int[:, ::1] codes
    cdef const Py_ssize_t[::1] sizes
    cdef const double[::1] weights
    cdef Py_ssize_t target

    @cython.locals(node=Py_ssize_t, i=Py_ssize_t, limit=double)
    cpdef Py_ssize_t encode(self, const double[:, ::1] columns, Py_ssize_t skipped)

    @cython.locals(cells="int[::1]", node=Py_ssize_t, i=Py_ssize_t, size=int)
    cpdef cells(self, family)

    @cython.locals(stride=Py_ssize_t, node=Py_ssize_t)
    cpdef Py_ssize_t class_stride(self, family)

    @cython.locals(cells="int[::1]", i=Py_ssize_t)
    cpdef add_weights(self, family, double[::1] table)

    @cython.locals(cells="int[::1]", tallies="int[::1]", i=Py_ssize_t)
    cpdef add_counts(self, family, double[::1] table)

    @cython.locals(cells="int[::1]", stride=Py_ssize_t, i=Py_ssize_t, c=Py_ssize_t)
    cpdef add_logs(self, family, const double[::1] logs, double[:, ::1] sums)

    @cython.locals(
        cells="int[::1]", totals="double[::1]", stride=Py_ssize_t, size=int, cell=int,
        node=Py_ssize_t, start=Py_ssize_t, block=Py_ssize_t, i=Py_ssize_t, c=Py_ssize_t,
    )
    cpdef held_out_logs(
        self, family, double alpha, const Py_ssize_t[::1] ends, bint cumulative,
        double[::1] table, double[:, ::1] logs,
    )


@cython.final
cdef class Tally:
    cdef Columns columns
    cdef int[:, ::1] codes, unusual
    cdef const Py_ssize_t[::1] sizes
    cdef const double[::1] halves
    cdef Py_ssize_t[::1] usual, lengths

    @cython.locals(usual=int, length=Py_ssize_t, i=Py_ssize_t)
    cdef void list_unusual(self, Py_ssize_t node, int[::1] seen) noexcept nogil

    @cython.locals(table="int[::1]", i=Py_ssize_t)
    cpdef double score(
        self, int kind, const int[::1] cells, Py_ssize_t length, Py_ssize_t size, double rows
    )

    @cython.locals(
        cells="int[::1]", whole="int[::1]", split="int[::1]", node=Py_ssize_t,
        size=Py_ssize_t, most=Py_ssize_t, place=Py_ssize_t, i=Py_ssize_t, parts=Py_ssize_t,
    )
    cpdef score_extras(
        self, int kind, family, Py_ssize_t length, const Py_ssize_t[::1] extras, double[::1] scores
    )

    @cython.locals(
        length=Py_ssize_t, usual=Py_ssize_t, i=Py_ssize_t, row=Py_ssize_t, label=Py_ssize_t
    )
    cdef void split_by(
        self, Py_ssize_t node, const int[::1] cells, const int[::1] whole, int[::1] out
    ) noexcept nogil

    cdef double table_score(
        self, int kind, const int[::1] table, Py_ssize_t length, Py_ssize_t parts,
        Py_ssize_t size, double rows,
    ) noexcept nogil


@cython.locals(
    score=double, each_prior=double, row_prior=double,
    row=Py_ssize_t, part=Py_ssize_t, start=Py_ssize_t, total=Py_ssize_t, cell=Py_ssize_t,
)
cdef double bayes_score(
    const int[::1] table, Py_ssize_t length, Py_ssize_t parts, Py_ssize_t size,
    const double[::1] halves,
) noexcept nogil

@cython.locals(
    prior=double, empty=double, row_prior=double, score=double, last_total=double,
    last_term=double, total=double,
    row=Py_ssize_t, part=Py_ssize_t, start=Py_ssize_t, cell=Py_ssize_t,
)
cdef double bdeu_score(
    const int[::1] table, Py_ssize_t length, Py_ssize_t parts, Py_ssize_t size, double rows
) noexcept nogil

@cython.locals(
    score=double, seen=double,
    row=Py_ssize_t, part=Py_ssize_t, start=Py_ssize_t, total=Py_ssize_t, cell=Py_ssize_t,
)
cdef double entropy_score(
    const int[::1] table, Py_ssize_t length, Py_ssize_t parts, Py_ssize_t size
) noexcept nogil

@cython.locals(
    size=Py_ssize_t, rows=Py_ssize_t, row=Py_ssize_t, k=Py_ssize_t,
    bayes_cell=double, bayes_row=double, bdeu_cell=double, bdeu_row=double,
    last_part=double, last_total=double, last_gamma=double, last_term=double,
    total=double, fit=double, entropy=double,
)
cpdef void add_reported_scores(
    const double[:, ::1] table, double alpha, double[::1] scores
) noexcept nogil

cdef double log_share(double part, double total) noexcept nogil

@cython.locals(faults=Py_ssize_t, row=Py_ssize_t, k=Py_ssize_t)
cpdef bint are_counts(const double[:, ::1] table) noexcept nogil

@cython.locals(sums="double[::1]", row=Py_ssize_t, k=Py_ssize_t)
cpdef row_sums(const double[:, ::1] table)

@cython.locals(
    logs="double[::1]", last_part=double, last_total=double, last_log=double, total=double,
    row=Py_ssize_t, k=Py_ssize_t,
)
cpdef log_shares(const double[:, ::1] table, const double[::1] totals)

@cython.locals(i=Py_ssize_t, c=Py_ssize_t, gap=double, most=double, total=double)
cpdef void normalise_logs(double[:, ::1] sums)

@cython.locals(i=Py_ssize_t, node=Py_ssize_t)
cpdef void sum_terms(const double[:, ::1] terms, double[::1] sums)
