cimport cython

from wekalike.classifiers.trees._nodes cimport Entry, Int, Nodes
from wekalike.javacompat cimport _arithmetic


cdef class Grower(Nodes):
    cdef const double[::1] terms           # n ln n for small whole n
    cdef Int[::1] inputs                   # the attributes that may be tested
    cdef const unsigned char[:, ::1] low_bytes  # of `ranks`, unless they are sparse

    # For `SparseColumns`
    cdef int turns                         # how many times a node was taken in hand
    cdef Entry[::1] members                # by row: its entry, with for `row` its last such turn

    # About the node in hand
    cdef Int[::1] present                  # its classes
    cdef Int present_count                 # how many of them
    cdef Int[::1] rank_of                  # by entry: its rank for the attribute in hand
    cdef double[:, ::1] table              # class weights by rank, all zero between uses
    cdef double[::1] flat                  # the same memory
    cdef Int[::1] distinct                 # the ranks that occur, rising
    cdef Int[::1] seen                     # flags by rank or class, all zero between uses

    # For sorting
    cdef double[::1] keys                  # what is sorted
    cdef Int[::1] permutation              # where each sorted key came from
    cdef long long[::1] marks              # a bit for each rank, all zero between uses
    cdef const Int[::1] bits               # BIT_BY_REMAINDER

    @cython.locals(c=Int, i=Int)
    cdef void list_classes(self, Int node) noexcept nogil

    @cython.locals(count=Int, found=Int, i=Int, rank=Int, scanning=bint)
    cdef Int tabulate(self, Int node, Int attribute) noexcept nogil

    @cython.final
    @cython.locals(begin=Int, count=Int, i=Int, rank=Int, line=Int)
    cdef Int tabulate_all(self, Int node, Int a) noexcept nogil

    @cython.final
    @cython.locals(
        begin=Int, count=Int, one=cython.longlong, word=cython.longlong, width=Int, found=Int,
        i=Int, rank=Int, p=Int, q=Int, r=Int, s=Int,
    )
    cdef Int tabulate_few(self, Int node, Int a) noexcept nogil

    @cython.final
    @cython.locals(usual=int, count=Int, i=Int, rank=int)
    cdef Int tabulate_unusual(self, Int node, Int a) noexcept nogil

    @cython.final
    @cython.locals(k=Int)
    cdef void presume(self, Int node, Int rank) noexcept nogil

    @cython.locals(zero=Int, others=Int, i=Int, member=Entry)
    cdef void tabulate_stored(self, Int node, Int a) noexcept nogil

    @cython.locals(i=Int, k=Int)
    cdef void clear_table(self, Int found) noexcept nogil

    @cython.locals(i=Int, one=cython.longlong, word=cython.longlong, lowest=Int, place=Int)
    cdef void sort_distinct(self, Int count, Int span) noexcept nogil

    @cython.locals(begin=Int, count=Int, i=Int, line=Int)
    cdef void sort_rows(self, Int node, Int attribute) noexcept nogil
