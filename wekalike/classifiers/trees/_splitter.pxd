cimport cython

from wekalike.classifiers.trees._criterion cimport Criterion
from wekalike.classifiers.trees._grower cimport Grower
from wekalike.classifiers.trees._nodes cimport Int
from wekalike.javacompat._random cimport Random

cdef double LN2, NEAR, NAN, INFINITY
cdef Int FEW_CELLS


cdef class Splitter(Grower):
    cdef Criterion criterion
    cdef double[:, ::1] sides   # the criterion's table: the split in hand
    cdef double[:, ::1] saved   # that of the best cut so far, of the attribute in hand
    cdef double[:, ::1] chosen  # that of the best attribute so far
    cdef double[::1] totals     # for a stump: the sums of the rows that have the attribute in hand
    cdef double cut             # the best cut or label of the attribute in hand

    cdef void turn_to(self, Int node) noexcept nogil

    @cython.locals(unknown=Int, i=Int, lacks=Int, line=Int)
    cdef Int start_right(self, Int node, Int a) noexcept nogil

    @cython.locals(found=Int, most=double, k=Int, i=Int, gain=double)
    cdef double sweep_table(self, Int a) noexcept nogil

    @cython.locals(
        most=double, low=Int, high=Int, i=Int, rank=Int, above=Int, gain=double, line=Int
    )
    cdef double sweep(self, Int a, Int begin, Int end, Int branches, double prior) noexcept nogil

    @cython.locals(below=double, above=double, middle=double)
    cdef double midpoint(self, Int a, Int low, Int high) noexcept nogil

    @cython.locals(first=Int, i=Int, label=Int, found=Int, line=Int)
    cdef Int count_labels(self, Int node, Int a) noexcept nogil

    @cython.locals(labels=Int, most=double, k=Int, label=Int, gain=double)
    cdef double best_label(self, Int a) noexcept nogil

    @cython.locals(
        best=Int, most=double, cut=double, sorts=Int, i=Int, j=Int, k=Int, a=Int, gain=double,
        known=Int, tabled=bint,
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

    cdef const Int[::1] all_inputs   # `inputs`, before the draws shuffled them
    cdef Random random
    cdef const int[:, ::1] places    # by attribute and row: its place in Weka's sorted order
    cdef Int[::1] holders            # by place: the entry that has it
    cdef double prior                # the entropy of the node in hand, if `exact`
    cdef Int[::1] moved              # by class present: the weight on the left of the cut in hand
    cdef double[::1] shares          # the `branch_shares` of the best attribute so far
    cdef double[::1] gains           # by attribute: the total gain of its tests
    cdef double[::1] uses            # by attribute: the number of its tests
    cdef readonly object tallies     # those two as NumPy sees them

    @cython.locals(begin=Int, count=Int, i=Int)
    cdef void order_rows(self, Int node, Int a) noexcept nogil

    @cython.locals(
        found=Int, total=Int, k=Int, most=double, best=Int, left=Int, i=Int, result=double,
        weight=Int, gain=double,
    )
    cdef double quick_gain(self, Int node, Int a) noexcept nogil

    @cython.locals(first=Int, branches=Int, prior=double, i=Int, b=Int, line=Int)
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

    @cython.locals(node=Int, c=Int, i=Int)
    cdef void forget(self) noexcept nogil

    @cython.locals(waiting=Int, node=Int)
    cdef int grow_nodes(self) except -1 nogil

    cpdef grow(self, rows, weights, limits, Random random)
