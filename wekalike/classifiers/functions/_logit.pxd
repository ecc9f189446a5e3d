cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic
from wekalike.javacompat._arithmetic cimport Wide

ctypedef Py_ssize_t Int

cdef double THIRD, INFINITY


cdef class Scorer:
    # The data, from `SparseCells`
    cdef const Int[::1] starts, columns
    cdef const double[::1] values
    cdef Int classes

    # The model
    cdef readonly Int size                           # how many columns have lines
    cdef readonly Int[::1] used                      # those columns, rising
    cdef readonly double[:, ::1] slopes, intercepts  # by place in `used` and class

    cdef double[::1] own                             # by class: the result for the row in hand
    cdef double[::1] parts                           # by class: one column's share of that

    @cython.locals(classes=Int, entry=Int, c=Int, k=Int, stored=bint, x=double, mean=double)
    cdef void score_row(self, Int row) noexcept nogil

    @cython.locals(top=double, total=double, best=Int, c=Int)
    cdef Int judge_row(self, Int row) noexcept nogil

    @cython.locals(out="double[:, ::1]", i=Int, c=Int)
    cpdef probabilities(self, const Int[::1] rows)


@cython.final
cdef class Booster(Scorer):
    # The rows in hand. All else is by position among them.
    cdef const Int[::1] rows, labels
    cdef const double[::1] weights
    cdef Int trained                      # so many come first, and are learned from
    cdef double trim                      # the share of the weight that a fit may leave out

    # Their cells, if over two thirds are not zero
    cdef bint dense
    cdef double[:, ::1] table             # by row and column, padded to fours

    # Otherwise those that are not zero, column by column
    cdef Int[::1] firsts, middles, ends   # by column: its entries, the training rows' up to `middles`
    cdef int[::1] holders                 # by entry: its row
    cdef double[::1] xs                   # by entry: its value

    # By class and row
    cdef double[:, ::1] scores
    cdef double[:, ::1] shares            # the probabilities
    cdef double[:, ::1] steps             # what this iteration's lines give

    # This iteration's lines, by class
    cdef Int[::1] chosen                  # the column
    cdef double[:, ::1] fits              # the slope and the intercept

    # The class in hand
    cdef double[::1] z, u                 # the working response and weight
    cdef double[::1] uy                   # u (z - mean)
    cdef Int[::1] order                   # the rows as they are summed
    cdef Int kept                         # how many of those have a weight
    cdef double total, mean               # the sum of u, and the weighted mean of z
    cdef double spread, least             # the squared error about the mean, and about the best line
    cdef double[::1] ceilings             # by column: the most that it could explain

    # The column in hand
    cdef double[::1] x

    @cython.locals(i=Int, c=Int)
    cdef void start(self) noexcept nogil

    @cython.locals(i=Int, entry=Int)
    cdef void fill_table(self) noexcept nogil

    @cython.locals(i=Int, entry=Int, place=Int, j=Int, count=Int)
    cdef void list_by_column(self) noexcept nogil

    @cython.locals(i=Int, c=Int)
    cdef Wide find_shares(self) noexcept nogil

    @cython.locals(found=bint, c=Int)
    cpdef step(self)

    @cython.locals(i=Int, y=double, gap=double)
    cdef Wide respond(self, Int c) noexcept nogil

    @cython.locals(total=double, i=Int, scale=double)
    cdef bint weigh(self, Int c) noexcept nogil

    @cython.locals(count=Int, share=double, result=double, i=Int)
    cdef double keep_heaviest(self, double total) noexcept nogil

    @cython.locals(
        total=double, weighted=double, spread=double, rest=double, k=Int, i=Int, j=Int, gap=double,
        floor=double, first=Int,
    )
    cdef bint fit(self, Int c) noexcept nogil

    @cython.locals(j=Int, slope=double, intercept=double, i=Int, entry=Int)
    cdef void find_steps(self, Int c) noexcept nogil

    @cython.locals(
        means=double[32], xx=double[32], xy=double[32], k=Int, j=Int, a=Int, b=Int, c=Int, d=Int,
        ua=double, ub=double, uc=double, ud=double, ya=double, yb=double, yc=double, yd=double,
        ga=double, gb=double, gc=double, gd=double, count=Int,
    )
    cdef Wide fit_block(self, const double[:, ::1] x, Int label, Int first) noexcept nogil

    @cython.locals(
        first=Int, end=Int, k=Int, y=double, other=double,
        floor=double, j=Int, linear=double, squares=double, cross=double, entry=Int, i=Int,
        x=double, part=double, xx=double, xy=double, slack=double,
    )
    cdef double screen(self, double spread, double rest) noexcept nogil

    @cython.locals(i=Int, k=Int, entry=Int, mean=double, xx=double, xy=double, gap=double)
    cdef void fit_column(self, Int c, Int j) noexcept nogil

    @cython.locals(slope=double, error=double)
    cdef void offer(self, Int c, Int j, double mean, double xx, double xy) noexcept nogil

    @cython.locals(place=Int, j=Int, k=Int, other=Int)
    cdef void add_line(self, Int c) noexcept nogil

    @cython.locals(count=Int, classes=double, i=Int, c=Int)
    cdef Wide add_steps(self) noexcept nogil

    @cython.locals(result=double, i=Int, c=Int, own=double, rival=double, wrong=bint)
    cpdef double wrong_weight(self, Int first, Int stop)

    @cython.locals(result=double, i=Int, c=Int, total=double)
    cpdef double absolute_error(self, Int first, Int stop)

    @cython.locals(result=double, i=Int, share=double)
    cpdef double log_loss(self)
