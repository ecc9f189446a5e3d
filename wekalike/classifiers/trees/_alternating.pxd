cimport cython
from libc cimport math

ctypedef Py_ssize_t Int

cdef double INFINITY, NEAR


@cython.final
cdef class ZSearch:
    cdef const double[:, ::1] values     # by attribute and row
    cdef const Int[::1] labels           # by row: 1 if it is positive
    cdef const double[::1] weights       # by row
    cdef const Int[::1] spans            # by attribute: its number of labels
    cdef const Int[::1] nominal, numeric # the inputs of each type
    cdef double[:, ::1] table            # class weights by label
    cdef double total                    # the weight of all rows

    # The best test of the round so far
    cdef readonly double z
    cdef readonly Int attribute          # -1 if there is none
    cdef readonly double threshold       # the cut or label

    cpdef start(self, double total)

    @cython.locals(before=double, k=Int)
    cpdef visit(self, const int[:, ::1] lists)

    @cython.locals(z=double)
    cdef inline void offer(
        self, Int a, double threshold, double w1, double w2, double w3, double w4
    ) noexcept nogil

    @cython.locals(
        label=Int, i=Int, value=double, negative=double, positive=double, w1=double, w2=double
    )
    cdef void try_labels(self, Int a, const int[::1] rows) noexcept nogil

    @cython.locals(
        n1=double, p1=double, n2=double, p2=double, i=Int, row=Int, weight=double,
        positive=double, negative=double, low=double, high=double,
    )
    cdef void try_cuts(self, Int a, const int[::1] unsorted, const int[::1] rows) noexcept nogil
