cimport cython
from libc cimport math

ctypedef Py_ssize_t Int
ctypedef long long Key

cdef double NEAR

@cython.locals(i=Int, value=double, digit=Int)
cpdef void extend_keys(Key[::1] keys, const double[:] column, Int labels)

@cython.locals(size=Int, count=Int, slots="long long[:, ::1]", i=Int, slot=Int)
cpdef Int renumber(Key[::1] keys)

@cython.locals(total=double, c=Int)
cdef void normalise(double[:, ::1] counts, Int i) noexcept nogil

@cython.locals(result=double, i=Int, own=Int, right=bint, c=Int)
cpdef double total_correct(
    const double[:, ::1] shares, const Int[::1] labels, const double[::1] weights
)

@cython.locals(result=double, i=Int, total=double, c=Int, gap=double)
cpdef double total_error(
    const double[:, ::1] shares, const double[::1] targets, const double[::1] weights,
    bint nominal, bint squared,
)


@cython.final
cdef class Table:
    cdef const double[::1] targets, weights  # by row
    cdef const Int[::1] labels               # by row; 0 for a numeric class
    cdef double[::1] prior
    cdef bint nominal
    cdef const Key[::1] cells                # by row: its cell
    cdef double[:, ::1] counts               # by cell; see `fill`

    @cython.locals(seen="unsigned char[::1]", i=Int, row=Int, cell=Int, c=Int)
    cpdef fill(self, cells, Int count, const Int[::1] order)

    @cython.locals(cell=Int, weight=double)
    cdef void add(self, Int row, double sign) noexcept nogil

    @cython.locals(row=Int, cell=Int, own=Int, kept=double, last=double)
    cpdef leave_each_out(self, double[:, ::1] out)

    @cython.locals(i=Int)
    cpdef leave_out(self, const Int[::1] rows, double[:, ::1] out)

    @cython.locals(cell=Int, informed=bint, weight=double, c=Int)
    cdef void predict(self, Int row, double[:, ::1] out, Int i, double surplus) noexcept nogil
