cimport cython

from wekalike.classifiers.trees._nodes cimport Int, Nodes

cdef double NAN, INFINITY

@cython.locals(
    size=Int, whole="int[:, ::1]", tests="signed char[::1]", numbers="double[:, ::1]", i=Int,
    node=Int,
)
cpdef tests_of(Nodes grower, const Int[::1] order)

@cython.locals(empty=bint)
cdef bint is_empty(Nodes grower, Int node) noexcept

@cython.locals(
    size=Int, width=Int, child=Int, outputs="double[:, ::1]", figures="double[:, ::1]", i=Int,
    node=Int, _=Int, c=Int,
)
cpdef figures_of(Nodes grower, const Int[::1] order, bint refilled, bint inherits)

@cython.locals(weight=double, divisor=double, most=double, best=Int, c=Int)
cdef void describe(
    Nodes grower, Int node, bint by_row, double[:, ::1] outputs, double[:, ::1] figures, Int i
) noexcept
