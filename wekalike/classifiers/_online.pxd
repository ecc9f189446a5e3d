cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef Int HINGE, LOG, SQUARED, INSENSITIVE, HUBER

@cython.locals(e=double)
cdef double pull(Int loss, double epsilon, double z) noexcept nogil


@cython.final
cdef class Descent:
    cdef double[::1] weights    # the true weights are these times `scale`
    cdef double scale
    cdef readonly double bias
    cdef readonly Int steps     # the rows used so far, over all passes
    cdef Int batch              # what the decay is divided by; 0 for `steps`
    cdef Int loss
    cdef double rate, ridge, epsilon
    cdef bint eager

    @cython.locals(scale=double, j=Int)
    cpdef void settle(self) noexcept nogil

    @cython.locals(sign=double, change=double)
    cdef inline double step(self, double output, double target) noexcept nogil

    @cython.locals(i=Int, entry=Int, dot=double, change=double)
    cpdef run(
        self, const Int[::1] starts, const Int[::1] columns, const double[::1] values,
        const double[::1] targets,
    )


@cython.final
cdef class WordDescent:
    cdef Descent descent
    cdef double[::1] counts            # by word: its occurrences
    cdef unsigned char[::1] present    # by word: whether it is in the dictionary
    cdef readonly Int[::1] listed
    cdef readonly Int size
    cdef double least_count, least_weight
    cdef Int period

    @cython.locals(weight=double)
    cdef inline bint is_active(self, Int word) noexcept nogil

    cdef void enter(self, Int word, double count) noexcept nogil

    @cython.locals(kept=Int, place=Int, word=Int)
    cdef void prune(self) noexcept nogil

    @cython.locals(
        starts="const Py_ssize_t[::1]", words="const Py_ssize_t[::1]", counts="const double[::1]",
        values="const double[::1]", shares="const double[::1]", weights="double[::1]", i=Int,
        entry=Int, dot=double, change=double,
    )
    cpdef run(self, bags, const double[::1] targets, bint is_first, double[::1] outputs)


@cython.final
cdef class WordTables:
    cdef double[:, ::1] counts
    cdef double[::1] totals
    cdef Int[:, ::1] listed
    cdef Int[::1] sizes
    cdef double least

    @cython.locals(c=Int, kept=Int, place=Int, word=Int)
    cpdef void prune(self) noexcept nogil

    @cython.locals(c=Int)
    cdef void add(self, Int label, Int word, double value) noexcept nogil

    @cython.locals(
        starts="const Py_ssize_t[::1]", words="const Py_ssize_t[::1]", values="const double[::1]",
        i=Int, entry=Int,
    )
    cpdef run(self, bags, const Int[::1] labels, Int seen, Int period)


@cython.locals(k=Int, i=Int, sign=double, count=Int)
cpdef add_votes(
    const double[:, ::1] similar, const double[::1] signs, const Int[::1] counts,
    double[::1] scores, Int[::1] votes,
)


@cython.locals(size=Int, start=Int, row=Int, first=Int, i=Int, word=Int)
cpdef fill_bags(const Int[::1] words, Int[::1] ends, Int[::1] places, int[:, ::1] bags)

@cython.locals(a=Int, b=Int, row=Int)
cpdef count_pairs(
    const Int[:, ::1] slots, const Int[::1] classes, const double[::1] weights,
    double[:, :, ::1] counts,
)

@cython.locals(
    parent=Int, row=Int, slot=Int, pair=Int, c=Int, d=Int, term=double, other=double, child=Int
)
cpdef multiply_shares(
    const Int[:, ::1] slots, const double[:, :, ::1] shares, Int first, Int last,
    double[:, :, ::1] terms,
)

@cython.locals(
    starts="const Int[::1]", columns="const Int[::1]", values="const double[::1]", row=Int, c=Int,
    entry=Int, total=double, weighted=double,
)
cpdef count_words(
    cells, Int target, const Int[::1] labels, const double[::1] weights, double[:, ::1] counts,
    double[::1] sums,
)
