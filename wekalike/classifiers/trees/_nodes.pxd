cimport cython

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef struct Node:
    Int attribute, test, first, branches, depth, begin, end, ceiling, cursor
    double threshold, share, weight, guess, error

cdef struct Entry:
    int row, label
    double weight

cdef Int BY_LABEL, AT_MOST, BELOW, EQUALS, BLOCK

@cython.locals(tied=bint)
cdef bint goes_right(Int test, double threshold, double value) noexcept nogil


cdef class Grower:
    cdef readonly object node_array, count_array, entry_array
    cdef public Int size
    cdef Int classes, width, kinds
    cdef bint strict, keeps_order
    cdef double least_share
    cdef const int[:, ::1] ranks
    cdef const double[::1] levels, terms, targets
    cdef const Int[::1] spans, offsets, labels, bits
    cdef const unsigned char[::1] nominal
    cdef Node[::1] nodes
    cdef Entry[::1] entries, spare
    cdef double[:, ::1] counts, table
    cdef double[::1] keys, portion
    cdef Int[::1] inputs, order, distinct, seen, present, fill, pending
    cdef long long[::1] marks

    cdef int make_room(self, Int nodes, Int entries) except -1 with gil

    @cython.locals(branches=Int, test=Int, child=Int)
    cdef int sprout(self, Int node, Int attribute, double threshold) except -1 nogil

    @cython.locals(branches=Int, b=Int)
    cdef Int push_children(self, Int node, Int waiting) noexcept nogil

    @cython.locals(
        begin=Int, branches=Int, a=Int, test=Int, cut=double, b=Int, unknown=Int, known=double,
        i=Int, value=double, count=Int,
    )
    cdef Int survey(self, Int node) noexcept nogil

    @cython.locals(first=Int, branches=Int, copying=bint, place=Int, b=Int, length=Int, i=Int)
    cdef int deal(self, Int node, Int unknown) except -1 nogil

    @cython.locals(unknown=Int, first=Int, b=Int)
    cdef int divide(self, Int node, bint keep_shares) except -1 nogil

    @cython.locals(c=Int, total=double, i=Int, weight=double)
    cdef void count(self, Int node) noexcept nogil

    @cython.locals(c=Int, i=Int)
    cdef void find_present(self, Int node) noexcept nogil

    @cython.locals(begin=Int, count=Int, found=Int, i=Int, rank=Int, scanning=bint)
    cdef Int tabulate(self, Int node, Int attribute) noexcept nogil

    @cython.locals(i=Int, one=cython.longlong, word=cython.longlong, lowest=Int, place=Int)
    cdef void sort_distinct(self, Int count, Int span) noexcept nogil

    @cython.locals(begin=Int, count=Int, i=Int)
    cdef void sort_rows(self, Int node, Int attribute) noexcept nogil

    @cython.locals(waiting=Int, node=Int)
    cpdef refill(self, rows, weights, bint keep_shares)

    @cython.locals(error=double, i=Int, miss=double)
    cdef double error_of(self, Int node) noexcept nogil

    @cython.locals(done=Int, found=Int, node=Int, b=Int)
    cpdef reachable(self)


@cython.final
cdef class Router:
    cdef const int[::1] attribute, first, branches
    cdef const signed char[::1] test
    cdef const double[::1] threshold, share
    cdef const double[:, ::1] outputs, values
    cdef bint from_root
    cdef Int[::1] path, cursor, reached, moving, onward
    cdef double[::1] scale
    cdef double[:, ::1] sums

    @cython.locals(value=double, child=Int)
    cdef inline Int step(self, Int node, Int row) noexcept nogil

    @cython.locals(child=Int)
    cdef Int descend(self, Int node, Int row) noexcept nogil

    @cython.locals(i=Int, j=Int, still=Int)
    cdef void descend_together(self, const Int[::1] rows, Int start, Int count) noexcept nogil

    @cython.locals(c=Int)
    cdef void enter(self, Int level, Int node, double scale) noexcept nogil

    @cython.locals(level=Int, child=Int, scale=double, c=Int)
    cdef void blend(self, Int node, Int row) noexcept nogil

    @cython.locals(i=Int, node=Int, c=Int)
    cpdef add_outputs(self, const Int[::1] rows, double[:, ::1] totals)
