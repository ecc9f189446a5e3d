cimport cython

from wekalike.classifiers.trees._criterion cimport Criterion
from wekalike.classifiers.trees._nodes cimport Grower, Int
from wekalike.javacompat._random cimport Random

cdef double LN2, NEAR, NAN, INFINITY


cdef class Splitter(Grower):
    cdef Criterion criterion
    cdef double[:, ::1] sides   # the criterion's table: the split in hand
    cdef double[:, ::1] saved   # that of the best cut so far, of the attribute in hand
    cdef double[:, ::1] chosen  # that of the best attribute so far
    cdef double[::1] totals     # for a stump: the sums of the rows that have the attribute in hand
    cdef double cut             # the best cut or label of the attribute in hand

    cdef void turn_to(self, Int node) noexcept nogil

    @cython.locals(unknown=Int, i=Int, lacks=Int)
    cdef Int start_right(self, Int node, Int a) noexcept nogil

    @cython.locals(most=double, low=Int, high=Int, i=Int, rank=Int, above=Int, gain=double)
    cdef double sweep(self, Int a, Int begin, Int end, Int branches, double prior) noexcept nogil

    @cython.locals(below=double, above=double, middle=double)
    cdef double midpoint(self, Int a, Int low, Int high) noexcept nogil

    @cython.locals(first=Int, i=Int, label=Int)
    cdef Int count_labels(self, Int node, Int a) noexcept nogil

    @cython.locals(labels=Int, most=double, k=Int, label=Int, gain=double)
    cdef double best_label(self, Int a) noexcept nogil

    @cython.locals(
        best=Int, most=double, cut=double, sorts=Int, i=Int, j=Int, k=Int, a=Int, gain=double,
        known=Int,
    )
    cpdef best_stump(self, int[:, ::1] orders, bint known_orders)

    @cython.locals(i=Int)
    cdef void move_rows(self, int[:, ::1] orders, Int sort) noexcept nogil


@cython.final
cdef class GainGrower(Splitter):
    # Settings, from `Limits`
    cdef double least                # two branches must weigh this much
    cdef double least_variance       # of a numeric class, for a node to be split
    cdef Int deepest                 # -1 for no limit
    cdef Int tries                   # random attributes a node; 0 tries all in order
    cdef bint first_drawn_wins       # a tie, and not the first in the file

    cdef bint exact                  # all sums are whole, so their order cannot matter
    cdef Random random
    cdef const int[:, ::1] places    # by attribute and row: its place in Weka's sorted order
    cdef Int[::1] holders            # by place: the entry that has it
    cdef double prior                # the entropy of the node in hand, if `exact`
    cdef Int[::1] moved              # by class present: the weight on the left of the cut in hand
    cdef double[::1] shares          # the `branch_shares` of the best attribute so far
    cdef readonly double[::1] gains  # by attribute: the total gain of its tests
    cdef readonly double[::1] uses   # by attribute: the number of its tests

    @cython.locals(begin=Int, count=Int, i=Int)
    cdef void order_rows(self, Int node, Int a) noexcept nogil

    @cython.locals(
        found=Int, total=Int, k=Int, most=double, best=Int, left=Int, i=Int, result=double,
        weight=Int, gain=double,
    )
    cdef double quick_gain(self, Int node, Int a) noexcept nogil

    @cython.locals(first=Int, branches=Int, prior=double, i=Int, b=Int)
    cdef double gain(self, Int node, Int a) noexcept nogil

    @cython.locals(total=double, used=Int, b=Int)
    cdef Int find_shares(self, Int branches) noexcept nogil

    @cython.locals(weight=double, most=double, c=Int, pure=bint, i=Int)
    cdef bint must_be_leaf(self, Int node) noexcept nogil

    @cython.locals(
        k=Int, best=Int, most=double, cut=double, left=Int, tried=Int, a=Int, i=Int, gain=double
    )
    cdef int expand(self, Int node) except -1 nogil

    @cython.locals(b=Int)
    cdef void keep(self, Int branches) noexcept nogil

    @cython.locals(first=Int, branches=Int, heavy=Int, b=Int, k=Int)
    cdef int fill_children(self, Int node) except -1 nogil

    @cython.locals(waiting=Int, node=Int)
    cpdef grow(self, rows, weights)
