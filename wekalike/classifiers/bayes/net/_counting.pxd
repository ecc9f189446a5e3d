cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

cdef int BAYES, BDEU, ENTROPY
cdef double INFINITY

@cython.locals(limit=double, i=Py_ssize_t)
cpdef bint encode(const double[::1] column, Py_ssize_t size, int[::1] codes) noexcept nogil

@cython.locals(i=Py_ssize_t, place=Py_ssize_t, node=Py_ssize_t, size=int)
cpdef void locate(
    const int[:, ::1] codes, const Py_ssize_t[::1] sizes, const Py_ssize_t[::1] family,
    int[::1] cells,
) noexcept nogil

@cython.locals(i=Py_ssize_t)
cpdef void add_weights(
    const int[::1] cells, const double[::1] weights, double[::1] table
) noexcept nogil

@cython.locals(node=Py_ssize_t, length=Py_ssize_t, value=int, i=Py_ssize_t)
cpdef void list_unusual(
    const int[:, ::1] codes, const Py_ssize_t[::1] usual, int[:, ::1] rows, Py_ssize_t[::1] lengths
)

@cython.locals(i=Py_ssize_t)
cpdef void count(const int[::1] cells, int[::1] table) noexcept nogil

@cython.locals(length=Py_ssize_t, i=Py_ssize_t, row=Py_ssize_t, value=Py_ssize_t)
cdef void count_by_value(
    const int[::1] cells, const int[::1] whole, const int[::1] values, Py_ssize_t size,
    Py_ssize_t usual, const int[::1] rows, int[::1] out,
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

cpdef double table_score(
    const int[::1] table, Py_ssize_t length, Py_ssize_t parts, Py_ssize_t size, int kind,
    double rows, const double[::1] halves,
) noexcept nogil

@cython.locals(
    length=Py_ssize_t, place=Py_ssize_t, extra=Py_ssize_t, parts=Py_ssize_t, height=Py_ssize_t,
    rows="const int[::1]",
)
cpdef void score_extras(
    const int[:, ::1] codes, const Py_ssize_t[::1] sizes, const Py_ssize_t[::1] usual,
    const int[:, ::1] unusual, const Py_ssize_t[::1] lengths, const int[::1] cells,
    const int[::1] whole, Py_ssize_t size, const Py_ssize_t[::1] extras, int kind,
    const double[::1] halves, int[::1] scratch, double[::1] scores,
)

cdef double log_share(double part, double total) noexcept nogil

@cython.locals(
    last_part=double, last_total=double, last_log=double, total=double,
    row=Py_ssize_t, k=Py_ssize_t,
)
cpdef void log_shares(const double[:, ::1] table, double[:, ::1] logs)

@cython.locals(i=Py_ssize_t, c=Py_ssize_t)
cpdef void add_logs(
    const int[::1] cells, Py_ssize_t stride, const double[::1] logs, double[:, ::1] sums
)

@cython.locals(i=Py_ssize_t, c=Py_ssize_t, most=double, total=double)
cpdef void normalise_logs(double[:, ::1] sums)

@cython.locals(size=int, i=Py_ssize_t)
cdef void shift_rows(
    const int[::1] cells, const double[::1] weights, Py_ssize_t start, Py_ssize_t end,
    double sign, double[::1] table, double[::1] totals,
) noexcept nogil

@cython.locals(size=int, cell=int, start=Py_ssize_t, block=Py_ssize_t, i=Py_ssize_t, c=Py_ssize_t)
cpdef void held_out_logs(
    const int[::1] cells, const int[::1] classes, Py_ssize_t stride, const double[::1] weights,
    const Py_ssize_t[::1] ends, bint cumulative, double[::1] table, double[::1] totals,
    double[:, ::1] logs,
)

@cython.locals(i=Py_ssize_t, node=Py_ssize_t)
cpdef void sum_terms(const double[:, ::1] terms, double[::1] sums)
