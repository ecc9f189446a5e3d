cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef double INFINITY, CLOSE, ACCURACY, LOWEST, HIGHEST


@cython.final
cdef class Transitions:
    cdef const double[::1] levels, counts
    cdef const Int[::1] codes          # by training row: its level; one past the last if missing
    cdef const double[:, ::1] tables
    cdef Int labels, classes
    cdef double known                  # the training rows that have a value
    cdef double value                  # the test value in hand
    cdef Int above                     # the first level that is not below it
    cdef double nearest                # the rows that are nearest to it
    cdef bint capped                   # even the highest s reaches too many rows
    cdef double mean, actual, scrambled
    cdef double unit, actual_base, scrambled_base  # the scale of the entropies in a gain
    cdef double[::1] chances, shares   # scratch: by level, and by column of `tables`

    cdef double chance(self, Int level, double s) noexcept nogil

    @cython.locals(
        other=double, same=double, total=double, squares=double, downward=Int, level=Int,
        share=double,
    )
    cdef double size(self, double s) noexcept nogil

    @cython.locals(first=double, second=double, row=Int, distance=double)
    cdef double find_gap(self) noexcept nogil

    @cython.locals(best=double, least=double, _trial=Int, miss=double)
    cdef double bisect(self, double low, double high, double s, double goal) noexcept nogil

    @cython.locals(goal=double)
    cdef double blend(self, double percent, double start) noexcept nogil

    @cython.locals(
        level=Int, share=double, cell=Int, total=double, copies=Int, c=Int, copy=Int, entropy=double
    )
    cdef void entropies(self, double s) noexcept nogil

    @cython.locals(actual=double)
    cdef double gain(self, double s) noexcept nogil

    @cython.locals(best=double, most=double, gain=double, _move=Int, previous=double, fell=bint)
    cdef double climb(self, double s, double step, double high, double floor) noexcept nogil

    cdef double entropic(self, double start) noexcept nogil

    @cython.locals(last=Int, gap=double, is_known=bint, s=double)
    cdef void fit(self, double percent, double[::1] out) noexcept nogil

    @cython.locals(i=Int)
    cpdef fit_all(
        self, const double[::1] values, const Int[::1] places, double percent, double[:, ::1] out
    )

    @cython.locals(i=Int, power=double, level=Int, row=Int)
    cpdef multiply(self, const double[:, ::1] tests, double[:, ::1] scores)
