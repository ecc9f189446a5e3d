cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic
from wekalike.javacompat._arithmetic cimport Wide

ctypedef Py_ssize_t Int

cdef Int BLOCK, TILE
cdef double[257][3] LOGS


@cython.final
cdef class Likelihood:
    cdef Int size
    cdef double[:, ::1] rows
    cdef double[:, :, ::1] tiles             # the same cells, by tile, input and row
    cdef double[:, ::1] pulls                # the gradient, as wide as `rows`
    cdef const Int[::1] classes
    cdef const double[::1] weights
    cdef double[:, :, ::1] scores            # by block, class and row; the last class's stay 0
    cdef double[:, ::1] shares               # by class and row of the block in hand
    cdef double[::1] totals, gaps            # by row of that block
    cdef int[128] places                     # the rows that `gaps` belong to
    cdef int[128] steps                      # where in LOGS each gap is
    cdef double[128] inverses, logs, errors  # what stands there

    @cython.locals(tile=Int, start=Int, count=Int, i=Int, k=Int, centred=double)
    cpdef take(
        self, const double[:, :] inputs, const double[::1] means, const double[::1] deviations
    )

    @cython.locals(low=double[16], high=double[16], part=Int, tile=Int, at=Int, i=Int, k=Int)
    cdef Wide score(
        self, const double[:, :, ::1] x, const double[:, ::1] beta, Int block, Int c, Int count
    ) noexcept nogil

    @cython.locals(
        i=Int, step=int, near=double, inverse=double, whole=double, r=double, square=double,
        total=double, series=double,
    )
    cdef Wide log_of_one_more(self, Int count) noexcept nogil

    @cython.locals(kept=Int, i=Int, total=double, score=double, gap=double)
    cdef Wide fold(self, Int block, Int c, Int count) noexcept nogil

    @cython.locals(
        result=double, scored=Int, block=Int, start=Int, count=Int, c=Int, i=Int, own=double
    )
    cpdef double loss(self, const double[:, ::1] beta)

    @cython.locals(start=Int, scored=Int, i=Int, c=Int)
    cdef Wide share_out(self, Int block, Int count) noexcept nogil

    @cython.locals(
        four=Int, at=Int, i=Int, k=Int, total=double, s0=double, s1=double, s2=double, s3=double,
        w0=double, w1=double, w2=double, w3=double,
    )
    cdef Wide pull(
        self, const double[:, ::1] x, double[:, ::1] out, Int c, Int start, Int count
    ) noexcept nogil

    cdef double weight_in(self, Int c, Int row) noexcept nogil

    @cython.locals(block=Int, count=Int, c=Int)
    cpdef gradient(self)


@cython.locals(k=Int, i=Int, total=double, square=double, weighted=double)
cpdef find_moments(
    const double[:, :] inputs, const double[::1] weights, double[::1] sums, double[::1] squares
)

@cython.locals(terms=double[::1], block=Int, start=Int, count=Int, own=Int, c=Int, i=Int)
cpdef add_odds(const double[:, ::1] scores, double[:, ::1] odds)

@cython.locals(j=Int, r=Int, pivot=double, value=double)
cpdef Wide solve_forward(
    const double[:, ::1] upper, const double[::1] pivots, double[::1] b
) noexcept

@cython.locals(j=Int, r=Int, value=double)
cpdef solve_backward(const double[:, ::1] upper, double[::1] b)

@cython.locals(j=Int, r=Int, amount=double, share=double, rest=double)
cpdef Wide change_triangle(
    double[:, ::1] upper, double[::1] v, const double[::1] p, const double[::1] beta
) noexcept

@cython.locals(total=double, i=Int)
cpdef double dot(const double[::1] left, const double[::1] right) noexcept

@cython.locals(most=double, i=Int, share=double)
cpdef double relative(const double[::1] move, const double[::1] x) noexcept
