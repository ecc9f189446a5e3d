cimport cython

from wekalike.classifiers.trees._quinlan cimport C45Grower
from wekalike.filters.attribute._mdl cimport CutFinder

ctypedef Py_ssize_t Int

cdef double FLOOR, NAN
cdef Int FOLDS

@cython.locals(i=Int, a=Int)
cpdef valid_tests(C45Grower grower)


@cython.final
cdef class BayesErrors:
    # The data, from `Columns`
    cdef const int[:, ::1] ranks
    cdef const Int[::1] spans, inputs, labels
    cdef const unsigned char[::1] nominal
    cdef object terms
    cdef Int classes

    # The set of rows in hand
    cdef const Int[::1] rows
    cdef const double[::1] weights  # by place in `rows`
    cdef Int[::1] own_labels        # likewise: the class
    cdef int[:, ::1] cells          # by place and input: a row of `counts`, or -1 if missing
    cdef Int[::1] starts            # by input: its first row of `counts`

    # The numeric input in hand
    cdef Int[::1] numbers           # by rank: its number among those that occur, and then its bin
    cdef double[::1] codes          # by place: that number
    cdef const Int[::1] gaps        # the numbers that a cut comes before

    # Naive Bayes
    cdef double[:, ::1] counts      # by label or bin, and class; from 1
    cdef double[:, ::1] totals      # by input and class
    cdef double[:, ::1] shares      # `counts` over `totals`
    cdef double[::1] prior          # class weights, from 1
    cdef double prior_total
    cdef double[::1] products       # by class: the likelihood of the row in hand

    @cython.locals(count=Int, i=Int, k=Int, wrong=double, start=Int, end=Int, fold=Int)
    cpdef of(self, const Int[::1] rows, const double[::1] weights)

    @cython.locals(a=Int, count=Int, span=Int, size=Int, i=Int, rank=Int, code=Int)
    cdef Int encode(self, Int k) except -1

    @cython.locals(
        count=Int, span=Int, distinct=Int, rank=Int, i=Int, found=Int, passed=Int, finder=CutFinder
    )
    cdef Int find_bins(self, Int a) except -1

    @cython.locals(c=Int, k=Int)
    cdef void clear(self) noexcept nogil

    @cython.locals(i=Int, c=Int, weight=double, k=Int)
    cdef void add(self, Int start, Int end, double sign) noexcept nogil

    @cython.locals(c=Int, k=Int, cell=Int)
    cdef void divide(self) noexcept nogil

    @cython.locals(c=Int, k=Int, cell=Int, most=double, total=double, best=Int)
    cdef Int predict(self, Int i) noexcept nogil
