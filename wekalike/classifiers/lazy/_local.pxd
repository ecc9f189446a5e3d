cimport cython
from libc cimport math

from wekalike.classifiers.trees._nodes cimport Int
from wekalike.classifiers.trees._splitter cimport Splitter

cdef double INFINITY


@cython.final
cdef class Heap:
    cdef const double[::1] keys
    cdef Int[::1] items  # from 1: the heap, with the greatest key on top
    cdef Int[::1] ties   # what is not in it, but equals its top
    cdef Int size

    @cython.locals(place=Int)
    cdef void add(self, Int item) noexcept nogil

    @cython.locals(top=Int, item=Int, place=Int, child=Int)
    cdef Int pop(self) noexcept nogil

    @cython.locals(tied=Int, item=Int, count=Int)
    cpdef nearest(self, const double[::1] keys, Int k)


cdef class ChosenSplitter(Splitter):
    cdef const unsigned char[::1] wanted  # by attribute
    cdef Int last                         # the last that is wanted

    cpdef want(self, const unsigned char[::1] wanted)

    cdef Int start_right(self, Int node, Int a) noexcept nogil

    cdef void sort_rows(self, Int node, Int attribute) noexcept nogil

    cdef double sweep(self, Int a, Int begin, Int end, Int branches, double prior) noexcept nogil

    cdef double best_label(self, Int a) noexcept nogil


@cython.final
cdef class StumpScreen:
    cdef const int[:, ::1] ranks
    cdef const unsigned char[::1] nominal
    cdef const Int[::1] inputs, labels
    cdef const double[::1] targets, weights
    cdef Int classes
    cdef const int[:, ::1] order     # by input: its rows, sorted
    cdef const Int[::1] edges        # by block: where it starts in that; one more ends each input
    cdef const Int[::1] firsts       # by input: its first block
    cdef double[:, ::1] sums, before, after  # by block: class weights, or sums as `Criterion` has
    cdef double[::1] left, right     # by block: the impurity of `before` and unknowns, of `after`
    cdef double[:, ::1] sides        # the split in hand
    cdef readonly double[::1] scores # by attribute: the least impurity that was met
    cdef readonly double best, second
    cdef readonly Int input, place   # the best split

    cdef inline void add(self, double[:, ::1] table, Int side, Int row, double weight) noexcept nogil

    @cython.locals(total=double, result=double, c=Int)
    cdef inline double impurity(self, double[:, ::1] table, Int side) noexcept nogil

    cdef void note(self, Int i, Int place, double score) noexcept nogil

    @cython.locals(first=Int, last=Int, width=Int, block=Int, c=Int, place=Int, row=Int)
    cdef void tabulate(self, Int i) noexcept nogil

    @cython.locals(first=Int, last=Int, unknown=double, block=Int, c=Int, score=double)
    cdef void try_labels(self, Int i) noexcept nogil

    @cython.locals(first=Int, last=Int, unknown=double, block=Int)
    cdef void try_edges(self, Int i) noexcept nogil

    @cython.locals(a=Int, last=Int, c=Int, place=Int, row=Int, score=double)
    cdef void try_inside(self, Int i, Int block) noexcept nogil

    @cython.locals(i=Int, end=Int, block=Int)
    cpdef search(self, const double[::1] weights, double margin)
