cimport cython

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef Int BLOCK
cdef double[257][3] LOGS

@cython.locals(
    step=Int, near=double, inverse=double, whole=double, r=double, square=double, total=double,
    series=double,
)
cpdef double log_to_two(double x) noexcept nogil


@cython.final
cdef class Likelihood:
    cdef const double[:, ::1] rows, columns  # the same cells, by row and by input
    cdef const Int[::1] classes
    cdef const double[::1] weights
    cdef double[:, ::1] scores               # by class and row
    cdef double[:, ::1] shares               # by class and row of the block in hand
    cdef double[::1] totals, gaps            # by row of that block
    cdef Int[::1] places                     # the rows that `gaps` belong to

    @cython.locals(
        i=Int, k=Int, x="const double[:, ::1]", b0=double, b1=double, b2=double, b3=double,
        half=double,
    )
    cdef void score(self, const double[:, ::1] beta, Int c, Int start, Int end) noexcept nogil

    @cython.locals(count=Int, i=Int, total=double, score=double)
    cdef void fold(self, Int c, Int start, Int end) noexcept nogil

    @cython.locals(result=double, scored=Int, block=Int, start=Int, end=Int, c=Int, i=Int, own=double)
    cpdef double loss(self, const double[:, ::1] beta)

    @cython.locals(scored=Int, i=Int, c=Int)
    cdef void share_out(self, Int start, Int count) noexcept nogil

    @cython.locals(
        i=Int, k=Int, x="const double[:, ::1]", labels="const Py_ssize_t[::1]", s0=double,
        s1=double, s2=double, s3=double, half=double,
    )
    cdef void pull(self, double[:, ::1] out, Int c, Int start, Int end) noexcept nogil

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
