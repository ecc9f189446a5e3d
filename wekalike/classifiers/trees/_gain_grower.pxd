cimport cython

from wekalike.classifiers.trees._nodes cimport Int
from wekalike.classifiers.trees._splitter cimport Splitter
from wekalike.javacompat._random cimport Random

cdef double LN2, NEAR, NAN, INFINITY
cdef Int FEW_CELLS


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
    cdef Int best                    # the best cut so far comes after this place in `distinct`
    cdef double most, most_terms     # its gain, and the greatest sum of terms so far
    cdef double[::1] shares          # the `branch_shares` of the best attribute so far
    cdef double[::1] gains           # by attribute: the total gain of its tests
    cdef double[::1] uses            # by attribute: the number of its tests
    cdef readonly object tallies     # those two as NumPy sees them

    @cython.locals(begin=Int, count=Int, i=Int)
    cdef void order_rows(self, Int node, Int a) noexcept nogil

    @cython.locals(found=Int)
    cdef double quick_gain(self, Int node, Int a) noexcept nogil

    @cython.locals(total=Int, k=Int, left=Int, i=Int, terms=double, weight=Int)
    cdef void try_cuts(self, Int node, Int found) noexcept nogil

    @cython.locals(
        one=Int, other=Int, ones=Int, others=Int, x=Int, y=Int, more_x=Int, more_y=Int, i=Int,
        rank=Int, terms=double,
    )
    cdef void try_cuts_of_two(self, Int node, Int found) noexcept nogil

    @cython.locals(gain=double)
    cdef inline void offer(self, Int place, double terms, Int total) noexcept nogil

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
