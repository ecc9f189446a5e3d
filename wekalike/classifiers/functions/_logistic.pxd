cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef Int BLOCK
cdef double[257][3] LOGS


@cython.final
cdef class Likelihood:
    cdef const double[:, ::1] rows
    cdef const double[:, :, ::1] columns     # the same cells, by block, input and row
    cdef const Int[::1] classes
    cdef const double[::1] weights
    cdef double[:, :, ::1] scores            # by block, class and row
    cdef double[:, ::1] shares               # by class and row of the block in hand
    cdef double[::1] totals, gaps            # by row of that block
    cdef int[128] places                     # the rows that `gaps` belong to
    cdef int[128] steps                      # where in LOGS each gap is
    cdef double[128] inverses, logs, errors  # what stands there

    @cython.locals(i=Int, k=Int, b0=double, b1=double, b2=double, b3=double, half=double)
    cdef void score(
        self, const double[:, :, ::1] x, const double[:, ::1] beta, Int block, Int c, Int count
    ) noexcept nogil

    @cython.locals(
        i=Int, step=int, near=double, inverse=double, whole=double, r=double, square=double,
        total=double, series=double,
    )
    cdef void log_of_one_more(self, Int count) noexcept nogil

    @cython.locals(kept=Int, i=Int, total=double, score=double, gap=double)
    cdef void fold(self, Int block, Int c, Int count) noexcept nogil

    @cython.locals(
        result=double, scored=Int, block=Int, start=Int, count=Int, c=Int, i=Int, own=double
    )
    cpdef double loss(self, const double[:, ::1] beta)

    @cython.locals(start=Int, scored=Int, i=Int, c=Int)
    cdef void share_out(self, Int block, Int count) noexcept nogil

    @cython.locals(i=Int, k=Int, s0=double, s1=double, s2=double, s3=double, half=double)
    cdef void pull(
        self, const double[:, ::1] x, const Int[::1] labels, double[:, ::1] out, Int c, Int start,
        Int end,
    ) noexcept nogil

    @cython.locals(block=Int, start=Int, end=Int, c=Int)
    cpdef add_gradient(self, double[:, ::1] out)


@cython.locals(j=Int, r=Int, pivot=double, value=double)
cpdef solve_forward(const double[:, ::1] upper, const double[::1] pivots, double[::1] b)

@cython.locals(j=Int, r=Int, value=double)
cpdef solve_backward(const double[:, ::1] upper, double[::1] b)

@cython.locals(j=Int, r=Int, amount=double, share=double, rest=double)
cpdef change_triangle(
    double[:, ::1] upper, double[::1] v, const double[::1] p, const double[::1] beta
)
